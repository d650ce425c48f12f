- []
- - "shown": |-
      **Against the fastest peer that we found for each job, the median ratio is
      13.** It runs from 1.9 (Wavelet,
      2048×2048) to 1014 (Gabor, 64×64). That is for one image
      a call; small images gain more in a batch. Some peers [do more work](#method) than we do, and
      where we found no library, the peer is the chapter's own NumPy code.
- - "shown": |-
      The fastest peer's time over ours, on one core, with a mark for each size of image.
- - "shown": |-
      Our milliseconds for a single call, and the peer's time over ours.
      work,size,ms,single,batch
      Haralick's 13 against mahotas,64×64,0.27,26.5×,41.8×
      Haralick's 13 against mahotas,256×256,1.05,13.9×,15.6×
      Haralick's 13 against mahotas,2048×2048,36.74,8.2×,8.4×
      Co-occurrence against scikit-image,64×64,0.14,264.9×,432.8×
      Co-occurrence against scikit-image,256×256,0.63,58.6×,66.2×
      Co-occurrence against scikit-image,2048×2048,24.69,3.3×,3.4×
      Co-occurrence against pictologics,64×64,0.13,9.7×,15.4×
      Co-occurrence against pictologics,256×256,0.61,4.2×,4.6×
      Co-occurrence against pictologics,2048×2048,25.25,2.7×,2.9×
      Run length against pictologics,256×256,0.20,15.3×,19.1×
      Run length against pictologics,2048×2048,11.50,8.2×,8.8×
      Linear against SGDRegressor,64×64,0.22,15.9×,19.6×
      Linear against SGDRegressor,512×512,13.79,19.6×,20.0×
      "Linear against SGDRegressor, fit alone",64×64,0.22,11.3×,14.1×
      Exponential against SGDRegressor,64×64,0.56,10.0×,10.8×
      Exponential against SGDRegressor,512×512,41.29,12.6×,12.5×
      "Exponential against SGDRegressor, fit alone",64×64,0.55,4.5×,4.9×
      Volterra against padasip,64×64,2.48,42.6×,43.2×
      Lattice against NumPy,64×64,0.77,20.0×,26.3×
      Lattice against NumPy,256×256,5.71,38.6×,40.1×
      Fractal against NumPy,64×64,0.10,39.2×,54.7×
      Fractal against NumPy,256×256,0.66,22.8×,23.1×
      Fractal against NumPy,2048×2048,100.81,15.0×,11.4×
      Wavelet against mahotas,64×64,0.42,7.3×,19.6×
      Wavelet against mahotas,256×256,1.86,3.8×,4.6×
      Wavelet against mahotas,2048×2048,227.10,1.9×,2.1×
      LBP against scikit-image,64×64,0.32,3.2×,6.1×
      LBP against scikit-image,256×256,2.57,6.1×,6.9×
      Gabor against scikit-image,64×64,5.51,1013.9×,4625.1×
      Co-occurrence map against ITK,512×512,474.46,15.6×,–
      Epoch of bp against MLPClassifier,48-30-12,0.11,4.1×,–
      Epoch of rprop against MLPClassifier,48-30-12,0.11,3.9×,–
- - "shown": |-
      Measured on 2027-01-10 on 2 cores of an Intel(R) Xeon(R) Processor @ 2.00GHz
      (skylake-avx512), with Python 3.14.8, numpy 2.5.5, numba 0.68.1, mahotas 1.4.19, scikit-image 0.26.0, pictologics 0.9.0, padasip 1.2.2, itk-texturefeatures 4.0.1, scikit-learn 1.10.0. The BLAS kernels were
      openblas SkylakeX.
- - "shown": |-
      PixelClassifier's seconds; scikit-image's seconds on one core, and its time over ours; and our peak memory on two cores. The last image has ten times the pixels of the one before it.
      work,one core,two cores,scikit-image,ratio,MB
      "fit, ten 512×512",8.00,7.60,24.07,3.01,167
      "predict, 256×256",0.11,0.08,0.34,3.26,31
      "predict, 1100×1100",2.05,1.22,7.83,3.82,50
      "predict, 3478×3478",24.33,14.71,–,–,379
- - "shown": |-
      Milliseconds to label one 640×480 image on one core, as the mean over 16 bundled textures, and the network's time over ours.
      image,zoom,TextureClassifier,DINOv2-small,ratio
      grey,1,28.9,196.2,6.8
      grey,2,30.9,196.0,6.3
      colour,1,33.2,220.7,6.6
      colour,2,38.5,206.3,5.4
- - "shown": |-
      Seconds on two cores, and peak memory beyond the input. The files are 200×200 pixels, in 16 classes. fit, predict and segment are TextureClassifier's, with zoom=2 and rotate=True. A map takes every 15×15 window of a 256×256 image.
      work,seconds,MB
      "sample_folder, 1,000 files",3.06,24
      compare_descriptors on them,7.26,81
      "fit, 16 classes",17.50,225
      "predict, 1 MP",0.05,3
      "segment, 1 MP",7.18,171
      "predict, 12 MP",0.11,4
      "segment, 12 MP",39.66,269
      "map, Linear",0.25,54
      "map, Volterra",0.94,309
      "map, Exponential",0.41,54
      "map, Lattice",8.36,55
      "map, Co-occurrence",0.12,16
      "map, Run length",0.22,5
      "map, Fractal",0.72,8
      "map, Wavelet",1.53,40
      "map, LBP",0.33,39
      "map, Gabor",2.93,55
      "map, Multiscale",5.41,475
- - "shown": |-
      Time for a 64×64 patch in a batch of 2,000; the gain from a second core; and the seconds of the very first call, which compiles, and of the first call in a later process. Volterra has order 5.
      method,ms a patch,two cores,first call s,cached s
      Linear,0.22,1.80,2.68,0.30
      Volterra,0.52,2.15,3.07,0.21
      Exponential,0.52,1.97,3.95,0.22
      Lattice,0.76,2.25,7.27,0.24
      Co-occurrence,0.08,1.84,2.76,0.21
      Run length,0.02,1.75,3.75,0.21
      Fractal,0.07,1.81,5.76,0.23
      Wavelet,0.14,1.73,2.65,0.21
      LBP,0.15,1.78,1.29,0.21
      Gabor,1.08,1.79,0.02,0.02
      Multiscale,1.03,1.93,14.53,0.27
  - "shown": |-
      Growth from 200 to 2,000 patches, and from one image of 256×256 to one of 810×810. Linear growth is 10. Memory is what Python's tracemalloc sees.
      method,"time, 10× patches","memory, 10× patches","time, 10× pixels","memory, 10× pixels"
      Linear,9.9,1.3,9.8,10.1
      Volterra,11.2,2.6,10.2,10.0
      Exponential,10.0,1.3,10.4,9.9
      Lattice,9.9,1.3,12.5,9.3
      Co-occurrence,9.9,6.4,7.6,1.0
      Run length,9.7,3.2,8.6,9.7
      Fractal,9.8,1.1,10.3,10.0
      Wavelet,9.9,1.1,6.7,10.0
      LBP,10.0,1.3,8.0,10.0
      Gabor,10.0,1.1,8.6,9.6
      Multiscale,10.1,3.4,10.7,2.2
  - "shown": |-
      A co-occurrence map of a 4096×4096 image (15×15 window, 32 levels, four features at one angle)
      takes 7.3 s on one core, and 4 MB beyond its
      533 MB of output.
