- []
- []
- []
- - "shown": |-
      A patch of brick and its six bands, each on its own grey range.
- []
- - "shown": |-
      The shared, shape and rank channels of the same patch. Bright means much: grey+ marks what is lighter than the mean, and slope marks the edges.
- []
- - "shown": |-
      L of the shared and shape channels, less its mean over the open textures; red is above that mean. The first two patches come from opposite corners of one texture.
- - "stdout": |
      940 features, the same as the library's
- - "stdout": |
      482 features, the same after a quarter turn
- - "shown": |-
      Test accuracy in %, as the mean and standard deviation of three replicates. Dithering fills the gaps between the scans' grey levels.
      method,as scanned,dithered
      Multiscale,93.6 ± 0.4,93.5 ± 0.2
      LBP,83.0 ± 0.1,83.2 ± 0.7
      Wavelet,67.6 ± 0.8,69.5 ± 1.0
      Exponential,59.7 ± 0.0,59.7 ± 0.0
- - "shown": |-
      Our descriptor is the most accurate of the four, at 93.6 %, and it
      makes 38 % as many errors as LBP. Pretrained networks are a harder test.
- - "shown": |-
      The selected configurations, with accuracies in %. Layer 0 is ResNet-50's stem, and the other numbers count its stages or DINOv2's blocks. Validation and test use different regions, so their accuracies are not comparable. make bench-networks recomputes the table.
      selected,DINOv2-small,ResNet-50
      size,112,96
      layers,2 4 6,0 1 2
      pooling,mean,mean and std
      normalization,none,sqrt and L2
      shrinkage,0.1,0.4
      validation accuracy,94.8,94.3
      test accuracy,93.5 ± 0.4,93.4 ± 0.4
- - "shown": |-
      **On this task the three are about equally accurate, and our descriptor is much faster.** We
      subtract each network's accuracy from ours on the same patches, and give the mean of these
      *paired differences* with its 95 % confidence interval. Against DINOv2 it is +0.12 (−1.18 to +1.42)
      points, which leaves open which is better. Against ResNet-50 it is +0.17 (+0.01 to +0.33). That
      interval only just excludes zero and rests on three replicates, so we would not rank the two by
      it. On one CPU core, ResNet-50 takes 12 times as long as our
      descriptor to compute its features, and DINOv2 21 times.

      Five limits apply to this result.

      - **The intervals cover patch positions only.** All replicates share the same 111 images and the
        same selected configurations. The intervals say nothing about other data sets. Each texture
        here is one scan, so its light and viewpoint never change.
      - **The search was small.** It tried 120 configurations of each network,
        whereas our descriptor's channels and constants were all chosen for these textures. Both
        networks selected their largest input, so a still larger one may do better. We did not try
        pooling their channels by covariances, as our descriptor does.
      - **Validation is noisy too.** The selected configuration need not be the best on the right
        halves. Before the search we had tested one untuned configuration of each network, and both
        scored slightly higher there than the selected ones.
      - **The networks were not fine-tuned**, that is, trained further on these textures.
      - **The patches are small and grey.** The networks were trained on larger, colour photographs,
        so this task is far from their own. The result need not carry over to whole photographs.
- - "shown": |-
      The effect of each ablation in points, with its 95 % confidence interval.
      without,change in accuracy
      the covariances,−4.11 (−4.76 to −3.46)
      the bright pool,−0.18 (−0.78 to +0.42)
      the oriented pool,−0.76 (−0.98 to −0.55)
      the rank channels,−0.29 (−0.79 to +0.21)
      "relief, coherence and alignment",−0.39 (−0.52 to −0.26)
      scales 2 and 3,−0.15 (−1.06 to +0.76)
      the prediction error,−0.27 (−0.60 to +0.05)
      the contrast,−0.33 (−0.66 to −0.01)
- - "shown": |-
      The covariances matter most: without them the accuracy falls by 4.1 points. No
      other ablation costs a whole point on average. For 4 of the 8
      groups the interval includes zero, so this experiment does not show that they are needed. The
      coarse scales are among them, and `scales=1` is faster. We kept them for textures with larger
      patterns, a benefit that is not tested here.
- - "shown": |-
      **What it still confuses.** Most often it takes [D69](https://www.ux.uis.no/~tranden/brodatz/D69.gif) for [D70](https://www.ux.uis.no/~tranden/brodatz/D70.gif). Ten plates
      account for 64 % of all mistakes, and 65 have
      none. The ten are [D69](https://www.ux.uis.no/~tranden/brodatz/D69.gif), [D43](https://www.ux.uis.no/~tranden/brodatz/D43.gif), [D59](https://www.ux.uis.no/~tranden/brodatz/D59.gif), [D91](https://www.ux.uis.no/~tranden/brodatz/D91.gif), [D12](https://www.ux.uis.no/~tranden/brodatz/D12.gif), [D58](https://www.ux.uis.no/~tranden/brodatz/D58.gif), [D30](https://www.ux.uis.no/~tranden/brodatz/D30.gif), [D31](https://www.ux.uis.no/~tranden/brodatz/D31.gif), [D100](https://www.ux.uis.no/~tranden/brodatz/D100.gif), [D23](https://www.ux.uis.no/~tranden/brodatz/D23.gif).
- - "shown": |-
      Test accuracy in % on all textures, with 15 training and 15 test patches of each.
      change,LBP,Multiscale,"Multiscale, invariant"
      none,79.8 ± 1.1,92.1 ± 1.0,89.6 ± 0.1
      half contrast,77.2 ± 0.6,92.1 ± 0.8,89.5 ± 0.1
      gamma 2,72.2 ± 2.0,85.6 ± 1.7,81.5 ± 1.4
      zoom 1.25,49.5 ± 1.7,69.1 ± 1.7,72.3 ± 0.6
      turned 90°,24.9 ± 1.2,76.3 ± 1.1,89.6 ± 0.1
      turned 2°,67.3 ± 0.8,87.9 ± 0.6,87.1 ± 0.2
      turned 30°,20.3 ± 1.0,50.1 ± 0.6,73.9 ± 1.0
      noise at 0 dB,57.2 ± 0.8,81.3 ± 0.7,79.5 ± 0.3
- - "shown": |-
      Halving the contrast has almost no effect, because the descriptor standardises each patch. It
      stays ahead of LBP under the other changes too, but it is not invariant to them. A change of
      gamma costs it 6.5 points where LBP loses
      7.6, and zoom costs it 23.0 where LBP loses
      30.3. So train at the scales that you will meet, as below.

      The invariant option costs 2.5 points on unchanged patches, and is exactly
      invariant only to quarter turns. It keeps 87.1 % at 2° and
      73.9 % at 30°. The likely causes are that interpolation blurs
      a rotated patch, and that square filters respond differently along their diagonals. LBP has a
      rotation-invariant variant too, which this table does not include, so the rotated rows do not
      show LBP at its best.

      On the 25 plates that we chose for the first paper, the descriptor is in the
      [comparison](../audits/audit_comparison.py). Like the others, it can profit there from
      [noise that differs between textures](../audits/audit_readings.py#in-noise).
- - "shown": |-
      Test accuracy in % over three replicates, by the number of training views of each texture. All methods get the same views and the same classifier.
      method,100 views,400 views
      LBP,69.1 ± 0.7,73.9 ± 0.8
      Multiscale,93.2 ± 0.8,93.8 ± 0.4
      Default,93.7 ± 0.4,94.4 ± 0.5
- - "shown": |-
      The classifier *calibrates* its probabilities on held-out views, so that they should match how
      often it is right. With the default descriptor and 400 views they are slightly too low: the
      predicted class gets 93.1 % on average, and the accuracy is 94.4 %. Of the
      errors, 0.7 % get a probability over 0.99.
      These figures are for single patches, from the other half of each training image.
- - "shown": |-
      The code of texture_lib.protocols.multiscale
- - "shown": |-
      Our descriptor scores 98 %, with 3 mistakes, and LBP
      88 %. A turn of 30° leaves it 83 %, and its invariant
      form 95 %. Trained on 40 views of each texture, it gets
      95 % of the turned and zoomed patches right.
- - "shown": |-
      The two pools trade places, and so do the + and − parts of each channel. The mean of spike+ in
      the dark pool is 0.024; once inverted, that of spike− in the bright pool is 0.024.
