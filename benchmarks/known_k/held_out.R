# Writes 16 labeled tables that are not among those on which the suggestion was tuned: Rscript held_out.R FOLDER
# Each keeps its measurements, and its authors' label as `class`. Its help page in R credits them.
tables <- read.table(header = TRUE, text = "
  package name                label     dropped
  MASS    Cars93              Type      -
  MASS    painters            School    -
  MASS    UScereal            mfr       shelf
  carData Duncan              type      -
  carData Prestige            type      census
  carData Salaries            rank      -
  carData UN                  group     -
  kernlab musk                Class     -
  kernlab spam                type      -
  mclust  banknote            Status    -
  mclust  diabetes            class     -
  mclust  thyroid             Diagnosis -
  mlbench Ionosphere          Class     -
  mlbench PimaIndiansDiabetes diabetes  -
  mlbench Sonar               Class     -
  mlbench Vehicle             Class     -
")
folder <- commandArgs(TRUE)[1]
dir.create(folder, showWarnings = FALSE)
for (own in split(tables, tables$name)) {
  whole <- get(data(list = own$name, package = own$package))
  kept <- whole[sapply(whole, is.numeric) & names(whole) != own$dropped]
  kept$class <- whole[[own$label]]
  write.csv(na.omit(kept), file.path(folder, paste0(own$name, ".csv")), row.names = FALSE)
}
