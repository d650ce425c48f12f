- []
- []
- - "shown": |-
      Scribbles on 1.4% of the pixels label the whole image. Stroma is the tissue between the glands. The scribbles are model-labelled, as an illustration; no pathologist has checked them.
- []
- - "shown": |-
      Six features of the lower left corner, with σ = 1.5 and ρ = 6; white is high. The derivatives trace single cells. Pooled, they tell textured from empty regions.
- []
- - "shown": |-
      It agrees with `PixelClassifier` on 92 % of this image's pixels.
- - "shown": |-
      Mean IoU on the test images in %, ± its standard deviation over 5 seeds. The scribbles are simulated from the dense labels: 4 random strokes for each class, on 3 training images.
      task,labels,PixelClassifier,scikit-image,"scikit-image, tuned"
      Super1,dense,89.1 ± 0.3,68.3 ± 1.1,82.4 ± 0.1
      Super1,scribbles,73.0 ± 3.2,55.9 ± 4.0,71.6 ± 1.5
      EBC2,dense,70.1 ± 0.6,34.2 ± 0.4,43.6 ± 0.3
      EBC2,scribbles,44.1 ± 7.4,35.5 ± 5.3,36.0 ± 4.1
- - "shown": |-
      With dense labels, `PixelClassifier` minus the tuned baseline is +6.7 (+6.4 to +7.0)
      points on Super1, and +26.5 (+25.9 to +27.1) on EBC2. With scribbles it is
      +1.4 (−2.4 to +5.3) and +8.1 (+2.6 to +13.5). The brackets are 95 %
      confidence intervals over the seeds, so they hold for these few test images only. EBC2 is far
      from solved: its cracks get an IoU of 30 % from dense labels, and
      7 % from scribbles.
  - "shown": |-
      The code of texture_lib.protocols.micrographs
- []
- []
- - "shown": |-
      Sixteen open textures, and the label of each pixel. Black pixels are wrong: 6.7% of those to be labelled.
- []
- - "shown": |-
      One label for each window of 32×32 pixels. Black pixels are wrong: 20.4% of those to be labelled.
- []
- - "shown": |-
      The same mosaic, learned from the blue squares alone. Black pixels are wrong: 8.3% of those to be labelled.
- - "shown": |-
      `PixelClassifier` gets 14 % of the other pixels wrong.
- - "shown": |-
      Misclassified pixels, in %.
      method,5 textures,16 textures
      Default,1.2 ± 0.5,3.3 ± 0.8
      Linear,2.3 ± 2.5,10.9 ± 3.5
      Volterra,1.4 ± 0.9,7.4 ± 2.6
      Exponential,2.6 ± 2.3,10.8 ± 3.5
      Lattice,3.7 ± 3.9,20.0 ± 3.9
      Co-occurrence,1.7 ± 0.7,8.1 ± 2.8
      Run length,15.4 ± 11.4,46.7 ± 8.8
      Fractal,5.2 ± 4.8,22.1 ± 2.3
      Wavelet,1.8 ± 1.1,9.8 ± 2.8
      Multiscale,1.2 ± 0.4,3.2 ± 1.0
- - "shown": |-
      With sixteen textures the default descriptor gets 3.3 % of the pixels
      wrong, and the best from the papers 7.4 % (Volterra). From one marked
      square of 64×64 a class, the default gets
      4.6 % of the other pixels wrong.
      [Dithering the images](../audits/audit_overlap.py#the-gaps-in-the-scans) moves its errors by at
      most 0.4 points. Run length moves most, by 3.6.
  - "shown": |-
      The code of texture_lib.protocols.segmentation
