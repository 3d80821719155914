# For the mirror behind the recorded run, which holds coding sequences of 33 of the 45 species.
# Use with --config mirror=FOLDER_OR_URL. A mirror made by fill_mirror does not need this file.
stand_ins:
  bfl: dre # Branchiostoma floridae from Danio rerio
  cin: dre # Ciona intestinalis from Danio rerio
  cbr: cel # Caenorhabditis briggsae from Caenorhabditis elegans
  aae: dme # Aedes aegypti from Drosophila melanogaster
  api: tca # Acyrthosiphon pisum from Tribolium castaneum
  ppt: ath # Physcomitrella patens from Arabidopsis thaliana
  mtr: gma # Medicago truncatula from Glycine max
  lus: mes # Linum usitatissimum from Manihot esculenta
  mdm: vvi # Malus domestica from Vitis vinifera
  ppe: vvi # Prunus persica from Vitis vinifera
  ptc: mes # Populus trichocarpa from Manihot esculenta
  stu: aly # Solanum tuberosum from Arabidopsis lyrata
