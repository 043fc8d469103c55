# The ten names with the largest totals in names.csv, by pandas.
import pandas as pd

print(list(pd.read_csv("names.csv").groupby("name")["count"].sum().nlargest(10).items()))
