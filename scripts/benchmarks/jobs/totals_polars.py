# The ten names with the largest totals in names.csv, by polars.
import polars as pl

print(
    pl.scan_csv("names.csv")
    .group_by("name")
    .agg(pl.col("count").sum())
    .sort("count", descending=True)
    .head(10)
    .collect()
    .rows()
)
