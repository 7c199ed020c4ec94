# Print the milliseconds that kmeans() takes. Arguments: file n d first_k last_k starts max_iterations seed
options(warn = -1)  # an empty cluster is worth a warning to R
arguments <- commandArgs(trailingOnly = TRUE)
job <- as.list(setNames(as.integer(arguments[-1]), c("n", "d", "first", "last", "starts", "most", "seed")))
points <- matrix(readBin(arguments[1], "double", job$n * job$d), ncol = job$d, byrow = TRUE)
run <- function(points) for (k in job$first:job$last) kmeans(points, k, job$most, job$starts, "Lloyd")

for (warm_up in 1:3) run(points[1:60, ] + warm_up)
invisible(gc())
set.seed(job$seed)
began <- Sys.time()
run(points)
cat(1000 * as.numeric(Sys.time() - began, units = "secs"))
