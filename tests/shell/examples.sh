# Runs every "$ " line of README and the manual. With SHARED set, the trip
# files are the real ones; otherwise they are small stand-ins.
. "$SOURCE/tests/shell/tap"
. "$SOURCE/tests/shell/town"

if [ -n "${SHARED-}" ]; then
    awk 'NR % 5 == 1' "$SHARED/trips/chicago_2022-05_mlcc.csv" >chicago.csv # a fifth, for time
    cp "$SHARED/trips/nyc_green_2020-10_month.csv.gz" green_2020-10.csv.gz
    cp "$SHARED/trips/chicago_community_areas.geojson" areas.geojson
    cp "$SHARED/trips/zones_centroids.csv" zones.csv
    cp "$SHARED/trips/nyc_hive_2013-03-01_morning.csv" morning.csv
    cp "$SHARED/roads/manhattan.osm.pbf" .
else
    # The town, moved to Manhattan.
    town_trips 400 streets | awk -F, -v OFS=, 'NR > 1 { $3 -= 104; $4 += 40.74; $5 -= 104; $6 += 40.74 } 1' >morning.csv
    town_map | awk '/^n/ { $2 = "x" (substr($2, 2) - 104); $3 = "y" (substr($3, 2) + 40.74) } 1' |
        osmium cat -F opl -o manhattan.osm.pbf 2>/dev/null
    taxisim generate --length 10h --rate 60 -o chicago.csv
    taxisim generate --length 14d --rate 2 | awk -F, '
        NR == 1 { print "pickup_time,duration,PULocationID,DOLocationID"; next }
        { printf "%d,%s,%d,%d\n", 1601510400 + $2, $3, $4 / 2000 + 1, $6 / 2000 + 1 }' |
        gzip >green_2020-10.csv.gz
    printf '%s\n' zone,lat,lon 1,40.7,-74 2,40.7,-73.98 3,40.7,-73.96 >zones.csv
fi

town_map | osmium cat -F opl -o town.osm.pbf 2>/dev/null
town_trips 200 streets | awk -F, -v OFS=, '
    NR == 1 { $2 = "earliest_pickup,passengers,wheelchair"; print; next }
    { $1 *= 6; $2 = (NR % 3 ? "" : $1 + 3600) "," 1 + NR % 4 "," (NR % 10 ? "no" : "yes"); print }' >calls.csv

# Stands in for Slurm: runs a --wrap script once for each of --array=1-N.
mkdir stubs
cat >stubs/sbatch <<'END'
#!/bin/sh
for last; do :; done
for task in $(seq "${1#--array=1-}"); do
    SLURM_ARRAY_TASK_ID=$task sh -c "$last" || exit
done
END
# Stands in for ssh: each host is a folder. Like sshd it sets SHELL, in which
# GNU parallel runs its jobs.
cat >stubs/ssh <<END
#!/bin/sh
mkdir -p "$PWD/\$1" && cd "$PWD/\$1" && shift || exit
[ "\$1" != -- ] || shift
HOME=\$PWD SHELL=/bin/sh exec sh -c "\$*"
END
chmod +x stubs/sbatch stubs/ssh
PATH=$PWD/stubs:$PATH

# The library's example is built against the tree, if nothing is installed.
sed -n '/^#include <stdio.h>/,/^\.Ed/p' "$SOURCE/man/taxisim.3" | sed '$d; s/\\e/\\/g' >wash.c
if [ -f "$BUILD/libtaxisim.a" ]; then
    sed "s|^Cflags:.*|Cflags: -I$SOURCE/src/engine ${CFLAGS-}|; s|^libdir=.*|libdir=$BUILD|" \
        "$BUILD/src/engine/taxisim.pc" >taxisim.pc
fi
export PKG_CONFIG_PATH="$PWD:$BUILD/../lib/pkgconfig"

cat "$SOURCE/README" "$SOURCE"/man/*.[1-7] | sed 's/\\e/\\/g; s/\\(aq/'"'/g" | awk '
    sub(/^ *\$ /, "") || joined { joined = sub(/\\$/, ""); printf "%s%s", $0, joined ? "" : "\n" }' >examples
while read -r example; do
    needs=$(echo "$example" | sed 's/--roads/osmium/; s/--basefile/rsync/' |
        grep -o -w -e rsync -e osmium -e parallel -e jq -e duckdb -e pkg-config | sort -u)
    check_with "$needs" "$(printf %s "$example" | tr -d '#\\' | cut -c1-70)" sh -ec "$example" </dev/null
done <examples
check "the examples were found" test "$(wc -l <examples)" -ge 15

# README shows this run's output, which only the same arithmetic reproduces.
readme() {
    sed -n '/^    \$ taxisim size |/,/^[^ ]/s/^    //p' "$SOURCE/README" | sed 's/ *$//' >shown
    sh -c "$(sed -n '1s/^\$ //p' shown)" | sed 's/ *$//; /^$/d' >real
    sed '1d; /^$/d' shown | diff - real
}
check "README shows a real run" readme

same_tables() {
    taxisim merge part-*.shard --format csv | cmp - by-parallel.csv
    taxisim sweep chicago.csv -t 600:900:100 --format csv | cmp - by-parallel.csv
}
check_with "parallel rsync" "GNU parallel's shards give the whole sweep" same_tables
