- []
- - "stdout": |
      1000 patches from 25 files
      Classes: brick.png carpet.png cliff.png desert.png dirt.png floorboards.png forest_floor.png grass.png gravel.png ground.png ice.png jungle.png metal.png old_brick.png planks.png potato_field.png road.png rock.png sand.png shale.png slate.png soil.png solar_panel.png stucco.png veneer.png
- - "shown": |-
      Balanced accuracy on patches in %, with its 95 % confidence interval.
      descriptor,accuracy,low,high
      Multiscale,98.4,93.6,99.6
      Gabor,91.5,84.4,95.5
      Volterra,90.9,83.7,95.1
      LBP,89.1,81.5,93.8
      Wavelet,88.9,81.3,93.7
      Co-occurrence,87.5,79.6,92.6
      Exponential,86.4,78.3,91.8
      Linear,83.3,74.8,89.3
      Fractal,71.1,61.6,79.1
      Run length,62.3,52.5,71.2
      Lattice,53.5,43.8,63.0
- - "shown": |-
      Patches, with the best descriptor, Multiscale. Of 25 classes, these 10 include those with most errors. Anything off the diagonal is an error.
- - "shown": |-
      The hardest patches, each with its true class and its predicted class.
  - "shown": |-
      Where they lie. The margin is the true class's score minus the best other score, so it is negative for an error.
      file,row,column,margin
      dirt.png,416,150,-123.0
      potato_field.png,365,171,-107.1
      potato_field.png,115,155,-104.5
      potato_field.png,61,309,-102.7
      dirt.png,87,304,-93.9
      potato_field.png,136,292,-92.6
      potato_field.png,112,302,-83.5
      potato_field.png,409,147,-71.0
- - "stdout": |
      Wrote features_1.csv beside this notebook
- - "stdout": |
      Training on 25 of 25 files
- []
- - "shown": |-
      **The classifier's balanced accuracy is 97.0 %** on 100
      held-out regions, with a 95 % confidence interval from 91.5 to 99.0 %.
      Quote this figure for the model, and not the 98.4 % of
      Multiscale above. That one ranks descriptors, and classifies each small
      patch alone, although a patch may miss what marks its class. This one combines many
      patches of an image, so that their errors partly cancel. But it is also another model,
      with its own features, patch size and training, so it can be the lower of the two.
  - "shown": |-
      A held-out region shares its specimen and its lighting with the training regions.
      So for a class with only one image, expect a lower accuracy on new images.
  - "shown": |-
      Held-out regions, with the classifier. Of 25 classes, these 10 include those with most errors. Anything off the diagonal is an error.
- - "stdout": |
      Wrote model_1.npz beside this notebook
- - "stdout": |
      brick.png: brick.png, with probability 0.97
- - "stdout": |
      Wrote labels_1.csv beside this notebook
  - "shown": |-
      The first rows of the CSV file.
      file,label,probability
      brick.png,brick.png,0.97
      carpet.png,carpet.png,0.99
      cliff.png,cliff.png,0.92
      desert.png,desert.png,0.99
      dirt.png,dirt.png,0.83
