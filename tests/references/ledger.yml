- []
- - "shown": |-
      Printed accuracies against ours, under our reading: the median and central 95 % over random sets of plates, or over pairs of colonoscopy frames. Training and test patches come from anywhere in a plate, and may overlap, or from opposite halves. Above the line is Sayadi et al.'s task, with 25 textures. Magoulas et al.'s two tasks, below it, are not comparable.
- - "shown": |-
      The claims about the exponential filter. Heavy noise is −5 dB.
      depends: The exponential filter names 98.4 % of patches correctly
      fails: Exponential, Volterra, linear and co-occurrence get these four accuracies
      depends: The exponential filter beats Volterra
      depends: The exponential filter beats linear
      depends: The exponential filter beats co-occurrence
      depends: In heavy noise, the exponential filter beats linear
      holds: A 9×9 exponential filter needs only 81 weights
- - "shown": |-
      The claims about wavelet features, with the BPVS trainer (Rprop for the hidden units). Gaps in effort are in powers of ten. We lack the authors' colonoscopy images, and use others.
      holds: Wavelet features name 99 % of patches correctly
      inconclusive: Wavelet features beat the other three
      inconclusive: Their network is best with 30 hidden units
      fails: From slowest to quickest to train: fractal, co-occurrence, run length, wavelet
      cannot be tested: The best colonoscopy network gets 96.5 % right
- - "shown": |-
      The claims of Sayadi et al. Accuracies are in %. Where something is said to fall, a negative value is a rise.
      Table 4 | Exponential accuracy | depends | Printed: 98.4 | Ours, anywhere: 92.6 (87.0 to 96.2) | Ours, halves: 78.7 (72.4 to 88.6) | All 24 draws are lower than printed. | Depends on plate size, protocol. | In range under 18 of 72 readings.
      Table 4 | Volterra accuracy | depends | Printed: 96.8 | Ours, anywhere: 93.0 (87.3 to 98.5) | Ours, halves: 81.6 (69.8 to 87.8) | Anywhere: of 24 draws, 21 lower than printed and 2 higher. | Halves: all 24 draws are lower than printed. | Depends on protocol. | In range under 28 of 72 readings.
      Table 4 | Linear accuracy | depends | Printed: 93.8 | Ours, anywhere: 89.3 (81.9 to 94.2) | Ours, halves: 74.9 (66.8 to 84.5) | Anywhere: of 24 draws, 23 lower than printed and 1 higher. | Halves: all 24 draws are lower than printed. | Depends on protocol. | In range under 34 of 72 readings.
      Table 4 | Co-occurrence accuracy | depends | Printed: 91 | Ours, anywhere: 96.4 (94.1 to 98.1) | Ours, halves: 87.4 (80.9 to 93.5) | Anywhere: all 24 draws are higher than printed. | Halves: of 24 draws, 21 lower than printed and 3 higher. | Depends on plate size, protocol. | In range under 18 of 72 readings.
      Table 4 | OLRIV accuracy | cannot be tested | Printed: 88 | Ours, anywhere: 81.3 (69.4 to 90.7) | Ours, halves: 61.0 (49.8 to 73.1) | Anywhere: of 40 draws, 37 lower than printed and 3 higher. | Halves: all 40 draws are lower than printed.
      Table 4 | Accuracy of Exponential, Volterra, Linear, Co-occurrence, together | fails | Printed: 98.4, 96.8, 93.8, 91.0 | Ours, anywhere: 92.6, 93.0, 89.3, 96.4 | Ours, halves: 78.7, 81.6, 74.9, 87.4 | Anywhere: out of range: Exponential, Co-occurrence. | Halves: out of range: Exponential, Volterra, Linear. | In range under 0 of 72 readings.
      Table 4 | Accuracy of Exponential, Volterra, Linear, Co-occurrence, in that order | inconclusive | Ours, anywhere: −7.9 (−16.5 to +0.7) | Ours, halves: −12.4 (−22.9 to −1.8) | Our order is Co-occurrence, Volterra, Exponential, Linear. | Our plates: 0 for and 41 against, of 72. | Random sets: 0 for and 18 against, of 72.
      Table 4 | Exponential beats Volterra in accuracy | depends | Printed: +1.6 | Ours, anywhere: −0.8 (−5.6 to +4.0) | Ours, halves: −1.9 (−11.2 to +7.5) | Depends on grey scale. | Our plates: 28 for and 13 against, of 72. | Random sets: 0 for and 0 against, of 72.
      Table 4 | Volterra beats Linear in accuracy | depends | Printed: +3.0 | Ours, anywhere: +4.5 (−1.9 to +11.0) | Ours, halves: +5.6 (−5.4 to +16.6) | Depends on grey scale. | Our plates: 12 for and 24 against, of 72. | Random sets: 2 for and 0 against, of 72.
      Table 4 | Linear beats Co-occurrence in accuracy | depends | Printed: +2.8 | Ours, anywhere: −7.9 (−16.6 to +0.8) | Ours, halves: −12.0 (−23.9 to −0.2) | Depends on plates. | Our plates: 72 for and 0 against, of 72. | Random sets: 2 for and 2 against, of 72.
      Table 4 | Co-occurrence beats OLRIV in accuracy | cannot be tested | Printed: +3.0 | Ours, anywhere: +15.3 (+3.5 to +27.1) | Ours, halves: +25.9 (+11.7 to +40.0)
      Table 4 | Exponential beats Linear in accuracy | depends | Printed: +4.6 | Ours, anywhere: +3.7 (−1.3 to +8.7) | Ours, halves: +3.7 (−4.8 to +12.2) | Depends on plate size, plates, grey scale. | Our plates: 22 for and 8 against, of 72. | Random sets: 2 for and 0 against, of 72.
      Table 4 | Exponential beats Co-occurrence in accuracy | depends | Printed: +7.4 | Ours, anywhere: −4.2 (−9.8 to +1.5) | Ours, halves: −8.3 (−16.4 to −0.3) | Depends on plates. | Our plates: 67 for and 0 against, of 72. | Random sets: 0 for and 2 against, of 72.
      Table 4 | Exponential beats OLRIV in accuracy | cannot be tested | Printed: +10.4 | Ours, anywhere: +11.6 (+2.6 to +20.5) | Ours, halves: +18.1 (+7.5 to +28.7)
      Table 4 | Exponential degree | fails | Printed: 171 | Ours, anywhere: 350 (183 to 526) | Ours, halves: 346 (183 to 529) | All 24 draws are higher than printed. | In range under 0 of 72 readings.
      Table 4 | Volterra degree | cannot be tested | Printed: 160 | Ours, anywhere: 332 (183 to 471) | Ours, halves: 336 (182 to 477) | All 24 draws are higher than printed.
      Table 4 | Linear degree | fails | Printed: 129 | Ours, anywhere: 352 (176 to 541) | Ours, halves: 344 (184 to 546) | All 24 draws are higher than printed. | In range under 0 of 72 readings.
      Table 4 | Co-occurrence degree | fails | Printed: 114 | Ours, anywhere: 202 (152 to 304) | Ours, halves: 213 (153 to 310) | All 24 draws are higher than printed. | In range under 0 of 72 readings.
      Table 4 | OLRIV degree | cannot be tested | Printed: 93 | Ours, anywhere: 118 (71 to 184) | Ours, halves: 120 (70 to 193) | Of 40 draws, 7 lower than printed and 33 higher.
      Table 4 | Degree of Exponential, Linear, Co-occurrence, together | fails | Printed: 171, 129, 114 | Ours, anywhere: 350, 352, 202 | Ours, halves: 346, 344, 213 | Out of range: Exponential, Linear, Co-occurrence. | In range under 0 of 72 readings.
      Table 4 | Degree of Exponential, Linear, Co-occurrence, in that order | depends | Ours, anywhere: −11 (−41 to +19) | Ours, halves: −13 (−49 to +23) | Our order is Linear, Exponential, Co-occurrence. | Depends on plates. | Our plates: 42 for and 17 against, of 72. | Random sets: 2 for and 2 against, of 72.
      Table 4 | Exponential beats Volterra in degree | cannot be tested | Printed: +11 | Ours, anywhere: +15 (−36 to +67) | Ours, halves: +13 (−32 to +58)
      Table 4 | Volterra beats Linear in degree | cannot be tested | Printed: +31 | Ours, anywhere: −24 (−90 to +43) | Ours, halves: −24 (−84 to +35)
      Table 4 | Linear beats Co-occurrence in degree | holds | Printed: +15 | Ours, anywhere: +141 (−58 to +340) | Ours, halves: +142 (−53 to +336) | Our plates: 72 for and 0 against, of 72. | Random sets: 42 for and 0 against, of 72.
      Table 4 | Co-occurrence beats OLRIV in degree | cannot be tested | Printed: +21 | Ours, anywhere: +88 (+2 to +173) | Ours, halves: +88 (+4 to +173)
      Table 4 | Exponential beats Linear in degree | depends | Printed: +42 | Ours, anywhere: −8 (−39 to +23) | Ours, halves: −11 (−49 to +27) | Depends on plates. | Our plates: 42 for and 17 against, of 72. | Random sets: 2 for and 2 against, of 72.
      Table 4 | Exponential beats Co-occurrence in degree | holds | Printed: +57 | Ours, anywhere: +133 (−53 to +319) | Ours, halves: +130 (−55 to +315) | Our plates: 72 for and 0 against, of 72. | Random sets: 41 for and 0 against, of 72.
      Table 4 | Exponential beats OLRIV in degree | cannot be tested | Printed: +78 | Ours, anywhere: +214 (+52 to +376) | Ours, halves: +218 (+51 to +385)
      Figure 4 | Exponential beats Volterra at every order, under our reading | fails | Ours, anywhere: −8.5 (−14.0 to −3.1) | Ours, halves: −12.7 (−22.0 to −3.3) | Weakest at order 3. | Our plates: 0 for and 2 against, of 2. | Random sets: 0 for and 2 against, of 2.
      Figure 4 | Exponential beats Linear at every order, under our reading | inconclusive | Ours, anywhere: +1.4 (−1.8 to +4.5) | Ours, halves: +2.6 (−3.2 to +8.4) | Weakest at order 13. | Our plates: 0 for and 1 against, of 2. | Random sets: 0 for and 0 against, of 2.
      Figure 4 | Exponential beats Co-occurrence at every order, under our reading | depends | Ours, anywhere: −8.4 (−13.4 to −3.5) | Ours, halves: −13.3 (−24.4 to −2.2) | Weakest at order 3. | Depends on plates. | Our plates: 2 for and 0 against, of 2. | Random sets: 0 for and 2 against, of 2.
      Figure 4 | Exponential is best at order 9, under our reading | inconclusive | Ours, anywhere: −1.5 (−5.6 to +2.5) | Ours, halves: +0.4 (−2.9 to +3.6) | Anywhere: weakest against order 5. | Halves: weakest against order 11. | Our plates: 0 for and 0 against, of 2. | Random sets: 0 for and 0 against, of 2.
      Figure 4 | Exponential falls beyond order 9, under our reading | inconclusive | Ours, anywhere: +1.4 (−1.5 to +4.3) | Ours, halves: +0.4 (−2.9 to +3.6) | Weakest against order 11. | Our plates: 1 for and 0 against, of 2. | Random sets: 0 for and 0 against, of 2.
      Figure 5 | Exponential accuracy is lower at −5 dB than without noise, under our reading | inconclusive | Ours, anywhere: −0.1 (−7.1 to +6.9) | Ours, halves: +11.8 (+1.8 to +21.8) | Our plates: 2 for and 0 against, of 2. | Random sets: 1 for and 0 against, of 2.
      Figure 5 | Exponential beats Volterra in accuracy at −5 dB | depends | Ours, anywhere: +64.9 (+50.9 to +78.9) | Ours, halves: +54.3 (+42.5 to +66.1) | Depends on noise rule. | Our plates: 178 for and 19 against, of 272. | Random sets: 125 for and 12 against, of 272.
      Figure 5 | Exponential beats Volterra in accuracy at every SNR, under our reading | inconclusive | Ours, anywhere: −0.7 (−5.4 to +4.1) | Ours, halves: −2.6 (−9.8 to +4.5) | Weakest with Gaussian noise at 10 dB. | Our plates: 0 for and 1 against, of 2. | Random sets: 0 for and 0 against, of 2.
      Figure 5 | Volterra accuracy is lower at −5 dB than without noise, under our reading | holds | Ours, anywhere: +72.0 (+57.0 to +87.0) | Ours, halves: +70.9 (+60.0 to +81.7) | Our plates: 2 for and 0 against, of 2. | Random sets: 2 for and 0 against, of 2.
      Figure 5 | Exponential beats Linear in accuracy at −5 dB | depends | Ours, anywhere: +26.5 (+13.8 to +39.2) | Ours, halves: +30.0 (+7.1 to +52.8) | Depends on noise rule. | Our plates: 46 for and 69 against, of 272. | Random sets: 53 for and 26 against, of 272.
      Figure 5 | Exponential beats Linear in accuracy at every SNR, under our reading | inconclusive | Ours, anywhere: +4.0 (−1.3 to +9.3) | Ours, halves: +3.5 (−4.5 to +11.5) | Weakest with Gaussian noise at 10 dB. | Our plates: 1 for and 0 against, of 2. | Random sets: 0 for and 0 against, of 2.
      Figure 5 | Linear accuracy is lower at −5 dB than without noise, under our reading | holds | Ours, anywhere: +23.3 (+8.2 to +38.3) | Ours, halves: +40.7 (+24.9 to +56.5) | Our plates: 2 for and 0 against, of 2. | Random sets: 2 for and 0 against, of 2.
      Figure 5 | Exponential beats Co-occurrence in accuracy at −5 dB | depends | Ours, anywhere: −0.9 (−8.2 to +6.3) | Ours, halves: −13.2 (−23.6 to −2.7) | Depends on noise rule, grey scale, plates. | Our plates: 139 for and 31 against, of 272. | Random sets: 45 for and 45 against, of 272.
      Figure 5 | Exponential beats Co-occurrence in accuracy at every SNR, under our reading | depends | Ours, anywhere: −1.7 (−7.0 to +3.6) | Ours, halves: −10.6 (−17.7 to −3.5) | Anywhere: weakest with Gaussian noise at 10 dB. | Halves: weakest with Gaussian noise at −5 dB. | Depends on protocol, plates. | Our plates: 1 for and 0 against, of 2. | Random sets: 0 for and 1 against, of 2.
      Figure 5 | Co-occurrence accuracy is lower at −5 dB than without noise, under our reading | inconclusive | Ours, anywhere: +6.7 (+0.7 to +12.7) | Ours, halves: +9.5 (−1.6 to +20.6) | Our plates: 0 for and 0 against, of 2. | Random sets: 1 for and 0 against, of 2.
      Figure 6 | Exponential degree is lower at −5 dB than without noise | depends | Ours, anywhere: +120 (−62 to +302) | Ours, halves: +114 (−74 to +302) | Depends on noise rule, centre pixel, grey scale. | Our plates: 191 for and 5 against, of 200. | Random sets: 165 for and 0 against, of 200.
      Figure 6 | Exponential degree falls at every step, under our reading | inconclusive | Ours, anywhere: −42 (−114 to +30) | Ours, halves: −34 (−100 to +32) | Weakest from uniform noise at 0 dB to uniform noise at −5 dB. | Our plates: 2 for and 0 against, of 2. | Random sets: 0 for and 0 against, of 2.
      Figure 6 | Exponential beats Volterra in degree at −5 dB | cannot be tested | Ours, anywhere: +193 (+50 to +336) | Ours, halves: +197 (+59 to +335)
      Figure 6 | Exponential beats Volterra in degree at every SNR, under our reading | cannot be tested | Ours, anywhere: +15 (−36 to +67) | Ours, halves: +13 (−32 to +58) | Weakest with no noise.
      Figure 6 | Volterra degree is lower at −5 dB than without noise | cannot be tested | Ours, anywhere: +298 (+138 to +458) | Ours, halves: +298 (+137 to +459)
      Figure 6 | Volterra degree falls at every step, under our reading | cannot be tested | Ours, anywhere: +45 (+30 to +59) | Ours, halves: +45 (+30 to +60) | Weakest from Gaussian noise at 0 dB to Gaussian noise at −5 dB.
      Figure 6 | Exponential beats Linear in degree at −5 dB | depends | Ours, anywhere: +173 (+33 to +314) | Ours, halves: +175 (+40 to +310) | Depends on grey scale, centre pixel, noise rule, borders. | Our plates: 95 for and 75 against, of 200. | Random sets: 81 for and 20 against, of 200.
      Figure 6 | Exponential beats Linear in degree at every SNR, under our reading | inconclusive | Ours, anywhere: −8 (−39 to +23) | Ours, halves: −11 (−49 to +27) | Weakest with no noise. | Our plates: 0 for and 0 against, of 2. | Random sets: 0 for and 0 against, of 2.
      Figure 6 | Linear degree is lower at −5 dB than without noise | holds | Ours, anywhere: +302 (+97 to +507) | Ours, halves: +300 (+104 to +497) | Our plates: 216 for and 0 against, of 216. | Random sets: 216 for and 0 against, of 216.
      Figure 6 | Linear degree falls at every step, under our reading | holds | Ours, anywhere: +44 (+28 to +60) | Ours, halves: +45 (+28 to +61) | Weakest from Gaussian noise at 0 dB to Gaussian noise at −5 dB. | Our plates: 2 for and 0 against, of 2. | Random sets: 2 for and 0 against, of 2.
      Figure 6 | Exponential beats Co-occurrence in degree at −5 dB | depends | Ours, anywhere: −69 (−141 to +4) | Ours, halves: −63 (−133 to +7) | Depends on noise rule. | Our plates: 77 for and 109 against, of 200. | Random sets: 19 for and 94 against, of 200.
      Figure 6 | Exponential beats Co-occurrence in degree at every SNR, under our reading | fails | Ours, anywhere: −96 (−167 to −25) | Ours, halves: −104 (−167 to −42) | Weakest with uniform noise at −5 dB. | Our plates: 0 for and 2 against, of 2. | Random sets: 0 for and 2 against, of 2.
      Figure 6 | Co-occurrence degree is lower at −5 dB than without noise | depends | Ours, anywhere: −81 (−210 to +47) | Ours, halves: −79 (−204 to +45) | Depends on noise rule. | Our plates: 72 for and 144 against, of 216. | Random sets: 72 for and 0 against, of 216.
      Figure 6 | Co-occurrence degree falls at every step, under our reading | fails | Ours, anywhere: −76 (−151 to −1) | Ours, halves: −75 (−149 to −2) | Weakest from uniform noise at 0 dB to uniform noise at −5 dB. | Our plates: 0 for and 2 against, of 2. | Random sets: 0 for and 2 against, of 2.
      Table 3 | w00 of texture 1, mean of three patches | depends | Printed: 0.231 | Ours: 0.283 (0.134 to 0.484) | Of 60 draws, 17 lower than printed and 42 higher. | Depends on which weights. | In range under 28 of 108 readings.
      Table 3 | w01 of texture 1, mean of three patches | depends | Printed: 0.314 | Ours: 0.107 (0.041 to 0.157) | All 60 draws are lower than printed. | Depends on centre pixel, grey scale, which weights. | In range under 14 of 108 readings.
      Table 3 | Both weights of texture 1 | depends | Printed: 0.231, 0.314 | Ours: 0.283, 0.107 | Out of range: w01. | Depends on which weights, centre pixel, grey scale. | In range under 7 of 108 readings.
      Table 3 | w00 of texture 2, mean of three patches | depends | Printed: 0.297 | Ours: 0.283 (0.134 to 0.484) | Of 60 draws, 33 lower than printed and 27 higher. | Depends on which weights. | In range under 23 of 108 readings.
      Table 3 | w01 of texture 2, mean of three patches | depends | Printed: 0.213 | Ours: 0.107 (0.041 to 0.157) | All 60 draws are lower than printed. | Depends on centre pixel, which weights. | In range under 30 of 108 readings.
      Table 3 | Both weights of texture 2 | depends | Printed: 0.297, 0.213 | Ours: 0.283, 0.107 | Out of range: w01. | Depends on which weights, grey scale, centre pixel. | In range under 5 of 108 readings.
      Table 3 | Both weights vary more between textures than within one | holds | Ours: +0.022 (+0.018 to +0.025) | Weakest for w01.
      Table 1 | Linear weights at order 3 | holds | Printed: 8 | Ours: 8
      Table 1 | Linear weights at order 5 | holds | Printed: 24 | Ours: 24
      Table 1 | Linear weights at order 7 | holds | Printed: 48 | Ours: 48
      Table 1 | Linear weights at order 9 | holds | Printed: 80 | Ours: 80
      Table 1 | Linear weights at order 11 | holds | Printed: 120 | Ours: 120
      Table 1 | Exponential weights at order 3 | holds | Printed: 9 | Ours: 9
      Table 1 | Exponential weights at order 5 | holds | Printed: 25 | Ours: 25
      Table 1 | Exponential weights at order 7 | holds | Printed: 49 | Ours: 49
      Table 1 | Exponential weights at order 9 | holds | Printed: 81 | Ours: 81
      Table 1 | Exponential weights at order 11 | holds | Printed: 121 | Ours: 121
      Table 1 | Volterra weights at order 3 | holds | Printed: 72 | Ours: 72
      Table 1 | Volterra weights at order 5 | holds | Printed: 600 | Ours: 600
      Table 1 | Volterra weights at order 7 | holds | Printed: 2,352 | Ours: 2,352
      Table 1 | Volterra weights at order 9 | holds | Printed: 6,480 | Ours: 6,480
      Table 1 | Volterra weights at order 11 | holds | Printed: 14,520 | Ours: 14,520
- - "shown": |-
      The claims of Magoulas et al. Effort is in evaluations of the gradient or of the error. Our colonoscopy results are over 20 pairs of CVC-ClinicDB frames.
      Figure 3 | Wavelet accuracy with bp | holds | Printed: 99 | Ours: 97 (94 to 99) | Of 40 draws, 33 lower than printed and 0 higher. | In range under 4 of 4 readings.
      Figure 3 | Wavelet accuracy with mbp | holds | Printed: 99 | Ours: 97 (94 to 99) | Of 40 draws, 33 lower than printed and 0 higher. | In range under 4 of 4 readings.
      Figure 3 | Wavelet accuracy with abp | holds | Printed: 99 | Ours: 99 (95 to 100) | Of 40 draws, 15 lower than printed and 11 higher. | In range under 4 of 4 readings.
      Figure 3 | Wavelet accuracy with bpvs | holds | Printed: 99 | Ours: 99 (96 to 100) | Of 40 draws, 15 lower than printed and 9 higher. | In range under 4 of 4 readings.
      Figure 3 | Wavelet beats the other three with bp | inconclusive | Ours: +0.0 (−3.7 to +3.7) | Weakest against Co-occurrence. | Our plates: 0 for and 0 against, of 4. | Random sets: 0 for and 0 against, of 4.
      Figure 3 | Wavelet beats the other three with mbp | inconclusive | Ours: −0.2 (−3.8 to +3.4) | Weakest against Co-occurrence. | Our plates: 0 for and 0 against, of 4. | Random sets: 0 for and 0 against, of 4.
      Figure 3 | Wavelet beats the other three with abp | inconclusive | Ours: +0.5 (−2.9 to +3.9) | Weakest against Co-occurrence. | Our plates: 1 for and 0 against, of 4. | Random sets: 0 for and 0 against, of 4.
      Figure 3 | Wavelet beats the other three with rprop | inconclusive | Ours: +0.0 (−2.9 to +2.9) | Weakest against Co-occurrence. | Our plates: 0 for and 0 against, of 4. | Random sets: 0 for and 0 against, of 4.
      Figure 3 | Wavelet beats the other three with bpvs | inconclusive | Ours: +0.5 (−2.9 to +4.0) | Weakest against Co-occurrence. | Our plates: 0 for and 0 against, of 4. | Random sets: 0 for and 0 against, of 4.
      Figure 4 | Wavelet, bpvs: how many of 30 networks make 6 mistakes | fails | Printed: 7 | Ours: 1 (0 to 4) | All 40 draws are lower than printed. | In range under 0 of 2 readings.
      Figure 4 | Run length, bpvs: how many of 30 networks make 8 mistakes | fails | Printed: 18 | Ours: 1 (0 to 11) | Of 40 draws, 39 lower than printed and 1 higher. | In range under 0 of 2 readings.
      Figure 4 | Wavelet, bpvs: how many of 30 networks make 0 mistakes | holds | Printed: 1 | Ours: 8 (0 to 18) | Of 40 draws, 4 lower than printed and 33 higher. | In range under 2 of 2 readings.
      Table 2 | Wavelet inputs | holds | Printed: 48 | Ours: 48
      Table 2 | Wavelet: 30 hidden units are best | inconclusive | Ours: −0.2 (−1.4 to +0.9) | Weakest against 25 units. | Our plates: 0 for and 1 against, of 2. | Random sets: 0 for and 0 against, of 2.
      Table 2 | Fractal inputs | holds | Printed: 7 | Ours: 7
      Table 2 | Fractal: 7 hidden units are best | inconclusive | Ours: −0.8 (−2.7 to +1.1) | Weakest against 45 units. | Our plates: 0 for and 2 against, of 2. | Random sets: 0 for and 0 against, of 2.
      Table 2 | Co-occurrence inputs | holds | Printed: 16 | Ours: 16
      Table 2 | Co-occurrence: 40 hidden units are best | inconclusive | Ours: −0.2 (−1.6 to +1.2) | Weakest against 60 units. | Our plates: 0 for and 0 against, of 2. | Random sets: 0 for and 0 against, of 2.
      Table 2 | Run length inputs | holds | Printed: 5 | Ours: 5
      Table 2 | Run length: 18 hidden units are best | inconclusive | Ours: −0.3 (−2.0 to +1.3) | Weakest against 50 units. | Our plates: 0 for and 0 against, of 2. | Random sets: 0 for and 0 against, of 2.
      Table 3 | Wavelet: gradient evaluations with bp | depends | Printed: 1,054 | Ours: 284 (180 to 490) | All 40 draws are lower than printed. | Depends on input scaling. | In range under 2 of 4 readings.
      Table 3 | Fractal: gradient evaluations with bp | cannot be tested | Printed: 688,889 | Ours: 1,609 (1,292 to 3,020) | All 40 draws are lower than printed.
      Table 3 | Co-occurrence: gradient evaluations with bp | depends | Printed: 924 | Ours: 601 (335 to 1,153) | Of 40 draws, 38 lower than printed and 2 higher. | Depends on input scaling. | In range under 2 of 4 readings.
      Table 3 | Run length: gradient evaluations with bp | depends | Printed: 4,906 | Ours: 5,330 (2,742 to 20,000) | Of 40 draws, 18 lower than printed and 22 higher. | Depends on input scaling. | In range under 2 of 4 readings.
      Table 3 | The order of the four gradient evaluations with bp, in powers of ten | fails | Ours: −0.60 (−1.11 to −0.09) | Our order is Run length, Fractal, Co-occurrence, Wavelet. | Our plates: 0 for and 4 against, of 4. | Random sets: 0 for and 4 against, of 4.
      Table 3 | Wavelet: gradient evaluations with mbp | depends | Printed: 1,067 | Ours: 401 (305 to 639) | All 40 draws are lower than printed. | Depends on input scaling. | In range under 2 of 4 readings.
      Table 3 | Fractal: gradient evaluations with mbp | cannot be tested | Printed: 596,430 | Ours: 1,730 (1,317 to 5,175) | All 40 draws are lower than printed.
      Table 3 | Co-occurrence: gradient evaluations with mbp | fails | Printed: 9,236 | Ours: 762 (494 to 1,249) | All 40 draws are lower than printed. | In range under 0 of 4 readings.
      Table 3 | Run length: gradient evaluations with mbp | depends | Printed: 5,006 | Ours: 5,717 (2,257 to 20,000) | Of 40 draws, 17 lower than printed and 23 higher. | Depends on input scaling. | In range under 2 of 4 readings.
      Table 3 | The order of the four gradient evaluations with mbp, in powers of ten | fails | Ours: −0.93 (−1.52 to −0.35) | Our order is Run length, Fractal, Co-occurrence, Wavelet. | Our plates: 0 for and 4 against, of 4. | Random sets: 0 for and 4 against, of 4.
      Table 3 | Wavelet: gradient evaluations with abp | fails | Printed: 327 | Ours: 97 (92 to 104) | All 40 draws are lower than printed. | In range under 0 of 4 readings.
      Table 3 | Fractal: gradient evaluations with abp | cannot be tested | Printed: 407,500 | Ours: 122 (115 to 173) | All 40 draws are lower than printed.
      Table 3 | Co-occurrence: gradient evaluations with abp | depends | Printed: 531 | Ours: 92 (80 to 102) | All 40 draws are lower than printed. | Depends on input scaling. | In range under 2 of 4 readings.
      Table 3 | Run length: gradient evaluations with abp | depends | Printed: 390 | Ours: 286 (144 to 1,840) | Of 40 draws, 26 lower than printed and 14 higher. | Depends on input scaling. | In range under 2 of 4 readings.
      Table 3 | The order of the four gradient evaluations with abp, in powers of ten | inconclusive | Ours: −0.60 (−1.27 to +0.06) | Our order is Run length, Fractal, Wavelet, Co-occurrence. | Our plates: 0 for and 4 against, of 4. | Random sets: 0 for and 2 against, of 4.
      Table 3 | Wavelet: gradient evaluations with rprop | fails | Printed: 72 | Ours: 10 (7 to 15) | All 40 draws are lower than printed. | In range under 0 of 4 readings.
      Table 3 | Fractal: gradient evaluations with rprop | cannot be tested | Printed: 469,297 | Ours: 24 (18 to 49) | All 40 draws are lower than printed.
      Table 3 | Co-occurrence: gradient evaluations with rprop | fails | Printed: 172 | Ours: 14 (9 to 20) | All 40 draws are lower than printed. | In range under 0 of 4 readings.
      Table 3 | Run length: gradient evaluations with rprop | depends | Printed: 180 | Ours: 67 (40 to 378) | Of 40 draws, 33 lower than printed and 7 higher. | Depends on input scaling. | In range under 2 of 4 readings.
      Table 3 | The order of the four gradient evaluations with rprop, in powers of ten | inconclusive | Ours: −0.55 (−1.25 to +0.15) | Our order is Run length, Fractal, Co-occurrence, Wavelet. | Our plates: 0 for and 4 against, of 4. | Random sets: 0 for and 0 against, of 4.
      Table 3 | Wavelet: gradient evaluations with bpvs | fails | Printed: 262 | Ours: 31 (23 to 45) | All 40 draws are lower than printed. | In range under 0 of 4 readings.
      Table 3 | Fractal: gradient evaluations with bpvs | cannot be tested | Printed: 23,597 | Ours: 62 (46 to 100) | All 40 draws are lower than printed.
      Table 3 | Co-occurrence: gradient evaluations with bpvs | fails | Printed: 677 | Ours: 54 (33 to 83) | All 40 draws are lower than printed. | In range under 0 of 4 readings.
      Table 3 | Run length: gradient evaluations with bpvs | depends | Printed: 265 | Ours: 255 (112 to 1,422) | Of 40 draws, 20 lower than printed and 20 higher. | Depends on input scaling. | In range under 2 of 4 readings.
      Table 3 | The order of the four gradient evaluations with bpvs, in powers of ten | fails | Ours: −0.78 (−1.47 to −0.09) | Our order is Run length, Fractal, Co-occurrence, Wavelet. | Our plates: 0 for and 4 against, of 4. | Random sets: 0 for and 3 against, of 4.
      Table 3 | Wavelet: error evaluations with bpvs | fails | Printed: 386 | Ours: 34 (23 to 52) | All 40 draws are lower than printed. | In range under 0 of 4 readings.
      Table 3 | Fractal: error evaluations with bpvs | cannot be tested | Printed: 37,678 | Ours: 74 (54 to 126) | All 40 draws are lower than printed.
      Table 3 | Co-occurrence: error evaluations with bpvs | fails | Printed: 1,008 | Ours: 64 (36 to 101) | All 40 draws are lower than printed. | In range under 0 of 4 readings.
      Table 3 | Run length: error evaluations with bpvs | depends | Printed: 388 | Ours: 342 (142 to 2,010) | Of 40 draws, 23 lower than printed and 17 higher. | Depends on input scaling. | In range under 2 of 4 readings.
      Table 3 | The order of the four error evaluations with bpvs, in powers of ten | fails | Ours: −0.83 (−1.54 to −0.13) | Our order is Run length, Fractal, Co-occurrence, Wavelet. | Our plates: 0 for and 4 against, of 4. | Random sets: 0 for and 3 against, of 4.
      Table 3 | Runs that converge, in %; ours within the cap | cannot be tested | Printed: 100 | Ours: 100 (90 to 100) | Of 40 draws, 5 lower than printed and 0 higher.
      Figure 6 | Accuracy of the best of 600 networks | cannot be tested | Printed: 96.5 | Ours: 89.2 (84.7 to 94.7) | All 20 draws are lower than printed.
      Figure 6 | Best hidden size | cannot be tested | Printed: 15 | Ours: 20 (5 to 30) | Of 20 draws, 8 lower than printed and 11 higher.
      Figure 6 | Hidden units of the best network | cannot be tested | Printed: 15 | Ours: 10 (5 to 28) | Of 20 draws, 13 lower than printed and 5 higher.
      Figure 7 | Gradients with 10 to 20 units | cannot be tested | Printed: 60 | Ours: 172 (66 to 328) | Of 20 draws, 1 lower than printed and 19 higher.
      Figure 7 | Most gradients, at 5 units | cannot be tested | Printed: 247 | Ours: 274 (98 to 781) | Of 20 draws, 7 lower than printed and 13 higher.
      Figure 8 | Fewest error evaluations | cannot be tested | Printed: 59 | Ours: 131 (50 to 230) | Of 20 draws, 1 lower than printed and 19 higher.
      Figure 8 | Hidden units of that network | cannot be tested | Printed: 10 | Ours: 10 (5 to 28) | Of 20 draws, 7 lower than printed and 7 higher.
      Figure 7 | 10 to 20 units need the fewest gradients | cannot be tested | Ours: +11.4 (−13.6 to +36.5)
      Figure 8 | 10 to 20 units about tie in error evaluations: most over fewest | cannot be tested | Printed: 1 | Ours: 1.10 (1.01 to 1.28) | Of 20 draws, 0 lower than printed and 19 higher.
