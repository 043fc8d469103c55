# The ten names with the largest totals in names.csv, by DuckDB.
import duckdb

query = """select name, sum(count) as total from 'names.csv'
    group by name order by total desc limit 10"""
print(duckdb.sql(query).fetchall())
