# Checks on the real road networks in SHARED. .ci/run runs them like peers.sh.
. "$SOURCE/tests/shell/tap"
routes=$SOURCE/tests/peers/routes.py
roads=$SHARED/roads
morning=$SHARED/trips/nyc_hive_2013-03-01_morning.csv

check "rides on Manhattan's links agree with Dijkstra" \
    python3 "$routes" "$roads/manhattan/links.csv" seconds
check "so do those on FleetPy's" \
    python3 "$routes" "$roads/fleetpy/edges.csv" travel_time
check "and those on Manhattan's extract" \
    python3 "$routes" "$roads/manhattan.osm.pbf"

learned() {
    taxisim run "$morning" -t 2000 --roads "$roads/manhattan.osm.pbf" --format json |
        jq -e '.travel_model == "roads" and .fit_median_error <= 0.18 and
            (.off_road_share - 0.09 | fabs) < 0.01'
}
check "Manhattan's held-out rides are within 18%, and 91% are on its roads" learned

fleetpy() {
    taxisim run "$roads/fleetpy/requests.csv" --travel-times "$roads/fleetpy/edges.csv" \
        --zones "$roads/fleetpy/nodes.csv" -t 20 --patience inf --format json |
        jq -e '.requests == 100 and .served == 100'
}
check "FleetPy's example runs as it is" fleetpy

# Rides between the ends of main roads. None can beat the straight line, and a
# wrong rule or a broken link would make the usual one far longer.
drivable() {
    osmium sort "$roads/$1" -o sorted.osm.pbf --overwrite
    osmium add-locations-to-ways --ignore-missing-nodes -f opl sorted.osm.pbf |
        sed -n '/highway=\(primary\|secondary\)[, ]/s/.* Nn[0-9]*x\([-0-9.]\+\)y\([-0-9.]*\),.*/\1,\2/p' >ends
    { echo request_time,origin_lon,origin_lat,dest_lon,dest_lat
        sort ends | paste -d, ends - | sed 's/^/0,/; 200q'; } >trips.csv
    taxisim run trips.csv --roads "$roads/$1" --speed 10m/s -t 200 --patience inf \
        --riders riders.csv --format json | jq -e '.lost == 0 and .off_road_share < 0.3'
    duckdb -noheader -list -c "
        SELECT min(driven - straight) > -600 AND median(driven / straight) BETWEEN 1.1 AND 1.8
        FROM (SELECT 10 * ride_s AS driven, 111195 * sqrt((dest_lat - origin_lat) ** 2 +
                ((dest_lon - origin_lon) * cos(radians(dest_lat))) ** 2) AS straight
            FROM 'riders.csv')" |
        grep true
}
for extract in midtown.osm.pbf porto.osm.pbf baltimore.osm.pbf andorra.osm.gz; do
    check "$extract can be driven" drivable $extract
done

refused() {
    exits 1 'does not cover the trips' taxisim run "$morning" --roads "$roads/baltimore.osm.pbf"
    for extract in porto.osm.pbf andorra.osm.gz; do
        head -c 1000000 "$roads/$extract" >"cut-$extract"
        exits 1 'cut short' taxisim run "$morning" --roads "cut-$extract"
    done
}
check "another city's extract and a cut one are refused" refused

zones() {
    taxisim run "$SHARED/trips/nyc_yellow_2019-10-23_api.csv" -t 300 --format json \
        --zones "$SHARED/trips/nyc_taxi_zones.geojson" --roads "$roads/manhattan.osm.pbf" |
        jq -e '.travel_model == "roads" and .off_road_share < 0.3'
}
check "the TLC's zones run on the roads within their outlines" zones
