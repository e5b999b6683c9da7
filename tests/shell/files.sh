# Trip files in containers, in pieces, without headers, and past the limits.
. "$SOURCE/tests/shell/tap"

taxisim generate --length 9h -o city.csv
run() {
    taxisim run -t 30 --format csv "$@"
}
run city.csv >wanted

packed() {
    "$1" -c <city.csv >packed.csv
    run packed.csv | cmp - wanted
    "$1" -c <city.csv | run - | cmp - wanted
    head -c $(($(wc -c <packed.csv) - 9)) packed.csv >short
    exits 1 "short: $1 failed" run short
    exits 1 "install the program $1" env PATH=/nowhere "$BUILD/taxisim" run packed.csv
}
for program in gzip zstd xz bzip2; do
    check_with $program "$program: whole, piped, cut short and missing" packed $program
done

parquet() {
    duckdb -c "COPY (FROM 'city.csv') TO 'city.parquet'"
    cp city.parquet './-;$(x) y.csv'
    run -- '-;$(x) y.csv' | cmp - wanted
    cat city.parquet | run - | cmp - wanted
    head -c 3000 city.parquet >short
    exits 1 "duckdb failed" run short
}
check_with duckdb "Parquet, whatever its name" parquet

pieces() {
    head -n 900 city.csv >a.csv
    { head -n 1 city.csv && sed 1,900d city.csv; } | tr , ';' >b.csv
    run b.csv a.csv | cmp - wanted
}
check "several files make one demand" pieces

columns() {
    sed 1d city.csv >bare.csv
    run bare.csv --column request_time=2,duration=3,origin_x=4,origin_y=5 \
        --column dest_x=6 --column dest_y=7 --column fare=8 | cmp - wanted
    sed 1s/request_time/Heure/ city.csv >french.csv
    exits 1 "Columns found: id, Heure" run french.csv
    run french.csv --column request_time=heure | cmp - wanted
    exits 1 "no column 'Hora'" run french.csv --column request_time=Hora
}
check "--column takes names and positions" columns

centroids() {
    printf '%s\n' "Trip Start Timestamp,Trip Seconds,Pickup Centroid Latitude,\
Pickup Centroid Longitude,Dropoff Centroid Latitude,Dropoff Centroid Longitude" >c.csv
    for second in 10 20 30 40; do
        echo "2022-05-16 08:00:$second,600,41.88,-87.63,41.98,-87.9" >>c.csv
    done
    holds "$(field wait_max_s taxisim run c.csv -t 9) > 0"
}
check "riders at one centroid are not all at one point" centroids

centres() {
    printf '%s\n' request_time,origin,destination 0,1.0,2 >z.csv
    printf '%s\n' zone,x,y 1,0,0 2,3000,4000 >zones.csv
    taxisim run z.csv --zones zones.csv --speed 10m/s --riders riders.csv
    [ "$(tail -n 1 riders.csv | cut -d, -f5)" = 500.000 ]
    echo 3,0,1e300 >>zones.csv
    exits 1 "zones.csv:4: zone '3' has no readable centre" taxisim run z.csv --zones zones.csv
}
check "--zones gives distances" centres

skipped() {
    { head -n 9 city.csv && printf '\n9,later,5,0,0,0,0,1\n10,7,5,,,0,0,1\n11,8,5,1,1,2,34'; } >flawed.csv
    taxisim run flawed.csv --skipped skipped.csv | grep "first at line 11"
    printf '%s\n' file,line,row,action,reason "flawed.csv,11,9,skipped,no readable time" \
        "flawed.csv,12,10,repaired,unknown place" "flawed.csv,13,11,repaired,unknown place" |
        cmp - skipped.csv
}
check "--skipped lists flawed rows, and one that is cut short" skipped

limits() {
    ulimit -v 100000
    yes | tr -d '\n' | exits 1 "limit of 1 MiB" run -
    yes , | head -n 5000 | tr -d '\n' | exits 1 "limit of 4096 columns" run -
    awk 'BEGIN { print "time,origin,destination"; for (;;) print "1,a," i++ }' |
        exits 1 ":5001: more than the limit of 5000 places" run -
    { echo x,y && yes 1,1; } | exits 1 "limit of 1000000 taxis" taxisim run city.csv --fleet -
    { head -n 1 city.csv && yes 1,2,3,4,5,6,7,8; } | exits 1 "out of memory" run -
    exits 1 binary run /dev/zero
}
check_unsanitized "input past a limit is refused in little memory" limits

# opens FILE: as the city does, by name and through a pipe.
opens() {
    run "$1" | cmp - wanted
    cat "$1" | run - | cmp - wanted
}

json() {
    duckdb -c "COPY (FROM 'city.csv') TO 'lines.json'; COPY (FROM 'city.csv') TO 'array.json' (ARRAY)"
    opens array.json
    gzip lines.json
    opens lines.json.gz
    echo '[{"time": "13-04-2023 08:00", "from": {"x": 0, "y": 0}, "to": {"x": 900, "y": 0}},
        {"time": "04-13-2023 08:00"}]' >dates.json
    exits 1 "'04-13-2023 08:00' has its day and month the other way" run dates.json
}
check_with "duckdb gzip" "JSON and JSON Lines, with their dates as spelled" json

wide_text() {
    tr , '\t' <city.csv | iconv -f UTF-8 -t UTF-16 >city.txt
    opens city.txt
}
check_with iconv "UTF-16 with its mark" wide_text

rare_zstd() {
    { printf '\120\052\115\030\1\0\0\0x' && zstd --long=31 <city.csv; } >city.zst
    opens city.zst
}
check_with zstd "Zstandard with a skippable frame and a long window" rare_zstd

zipped() {
    python3 -m zipfile -c one.zip city.csv
    opens one.zip
    python3 -m zipfile -c two.zip city.csv wanted
    exits 1 "more than one entry" run two.zip
}
check_with "python3 gzip" "a zip of one table" zipped

# Two sheets of trips with notes between, in formats that hide part of each cell.
workbook() {
    run_in_full="taxisim run --warmup 0 --patience inf --riders riders.csv"
    $run_in_full "$SOURCE/tests/data/workbook.xlsx" --events events.csv | unwrapped |
        grep "1 sheet left out"
    printf '%s\n' "ride_s,request_time" "600.000,2023-09-04 08:00:10.000" "600.000,2023-09-04 14:00:10.000" >times
    cut -d, -f5,6 riders.csv | cmp - times
    grep -q 38.7123 events.csv
    exits 1 "package xlsx2csv" env PATH=/nowhere "$BUILD/taxisim" run "$SOURCE/tests/data/workbook.xlsx"
}
check_with xlsx2csv "a workbook" workbook

outlines() {
    printf '%s\n' request_time,origin,destination 0,1,2 >z.csv
    printf '%s\n' id,name,WKT '1,West,"POLYGON ((-1 -1, 1 -1, 1 1, -1 1, -1 -1))"' \
        '2,East,"POLYGON ((2.9 3.9, 3.1 3.9, 3.1 4.1, 2.9 4.1))"' >wkt.csv
    echo '{"type": "FeatureCollection", "features": [
        {"properties": {"id": 1, "name": "West"}, "geometry": {"type": "Polygon",
         "coordinates": [[[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]]}},
        {"id": 2, "properties": {"name": "East"}, "geometry": {"type": "MultiPolygon",
         "coordinates": [[[[2.9, 3.9], [3.1, 3.9], [3.1, 4.1], [2.9, 4.1]]]]}}]}' >zones.json
    run z.csv --zones wkt.csv --unit place=km --speed 10m/s >from_wkt
    run z.csv --zones zones.json --unit place=km --speed 10m/s | cmp - from_wkt
    sed 's/3.1 4.1/310000 410000/' wkt.csv >projected.csv
    exits 1 "unit place=ft" run z.csv --zones projected.csv
}
check_with jq "outlines as WKT and as GeoJSON" outlines

environment() {
    gzip -c <city.csv | head -c 30000 >cut.gz
    exits 1 "gzip failed" env --ignore-signal=CHLD taxisim run cut.gz
    exits 1 "temporary file" env TMPDIR=absent taxisim run cut.gz
}
if env --ignore-signal=CHLD true 2>/dev/null; then
    check_with gzip "SIGCHLD may be ignored, and TMPDIR is honoured" environment
else
    skip "SIGCHLD may be ignored, and TMPDIR is honoured" "needs GNU env"
fi

address_space() {
    ulimit -v 1100000
    taxisim run city.csv -t "$([ "$(uname -m)" = aarch64 ] && echo 6500 || echo 9000)"
}
check_unsanitized "a taxi takes the address space that the manual says" address_space
