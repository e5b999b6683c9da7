# Booking lists as offices keep them: each gives the riders of a clean file.
. "$SOURCE/tests/shell/tap"
. "$SOURCE/tests/shell/tables"

ends=origin_x,origin_y,dest_x,dest_y
ride=0,0,3000,0

# table HEADER ROW...: every row has the same ride.
table() {
    echo "$1,$ends" >t.csv
    shift
    printf "%s,$ride\\n" "$@" >>t.csv
}

simulate() {
    taxisim run t.csv -t 1 --speed 10m/s --riders riders.csv "$@" >summary
}

# clean HEADER ROW...: the riders that the tables after it must give.
clean() {
    table "$@"
    simulate
    mv riders.csv wanted.csv
}

same() {
    simulate "$@"
    cmp riders.csv wanted.csv
}

two_dates() {
    clean request_time,earliest_pickup "2025-03-10 16:20,2025-03-17 09:00" "2025-03-17 07:05,2025-03-18 11:30"
    for day in trip_date "Travel Date" service_date ride_date "Date of travel" pickup_date; do
        for time in scheduled_pickup pickup_time; do
            table "booking_date,booking_time,$day,$time" 2025-03-10,16:20,2025-03-17,09:00 2025-03-17,07:05,2025-03-18,11:30
            same
            table "request_time,$day,$time" "2025-03-10 16:20,2025-03-17,09:00" "2025-03-17 07:05,2025-03-18,11:30"
            same
            same --column "date=$day"
        done
    done
    table booking_date,trip_date "2025-03-10 16:20,2025-03-17 09:00" "2025-03-17 07:05,2025-03-18 11:30"
    same
    clean request_time,earliest_pickup "2025-03-17 21:00,2025-03-18 00:30"
    table request_time,service_date,scheduled_pickup "2025-03-17 21:00,2025-03-17,00:30"
    same
}
check "a call and its ride each take their own date" two_dates

one_date() {
    clean request_time,earliest_pickup "2025-03-16 16:20,2025-03-17 09:00" "2025-03-18 07:05,2025-03-18 11:30"
    table trip_date,call_time,scheduled_pickup 2025-03-17,16:20,09:00 2025-03-18,07:05,11:30
    same
    same --column date=trip_date
    table call_date,call_time,scheduled_pickup 2025-03-16,16:20,09:00 2025-03-18,07:05,11:30
    same
    clean request_time,earliest_pickup "2025-03-11 00:00,2025-03-17 09:00" "2025-03-18 11:30,"
    for header in booking_date,trip_date,pickup_time booking_date,date,pickup_time; do
        table $header 2025-03-10,2025-03-17,09:00 2025-03-18,2025-03-18,11:30
        same
    done
    clean request_time "2025-03-17 09:00"
    table booking_date,travel_date,departure_time 2025-03-10,2025-03-17,09:00
    same
}
check "with one date, or no time of call, the ride keeps its day" one_date

doubtful_dates() {
    clean request_time,earliest_pickup "2025-03-10 07:05,2025-03-10 09:00" "2025-03-10 16:20,2025-03-17 09:00"
    table request_time,Fahrtag,scheduled_pickup "2025-03-10 07:05,2025-03-10,09:00" "2025-03-10 16:20,2025-03-17,09:00"
    refused "t.csv:3: Fahrtag has a later date"
    grep -e "--column 'pickup_date=Fahrtag'" err
    same --column pickup_date=Fahrtag
    simulate --column pickup_date=none
    table booking_date,booking_time,trip_date 2025-03-10,16:20,2025-03-17
    refused "--column 'date=trip_date'"
    clean request_time "2025-03-10 09:00"
    table date,time,Datum,invoice_date,registered 2025-03-10,09:00,2025-03-10,2025-03-31,2024-01-02
    same
}
check "a further date that may be the ride's is asked about" doubtful_dates

no_calls() {
    clean request_time,earliest_pickup "2025-03-16 09:00,2025-03-17 09:00" "2025-03-16 23:58,2025-03-17 23:58"
    table scheduled_pickup "2025-03-17 09:00" "2025-03-17 23:58"
    same
    says "no time of call are taken as known a day before"
    table "Trip Date,Pickup Time,Appt Time" 2025-03-17,09:00,09:45 2025-03-17,23:58,00:40
    same --column "earliest_pickup=Pickup Time"
    table scheduled_pickup,pickup_time "2025-03-17 09:00,09:12" "2025-03-17 23:58,00:07"
    same
    table scheduled_pickup,pickup_time "09:00,2025-03-17 09:12" "23:58,2025-03-18 00:07"
    same
    table request_time,earliest_pickup "2025-03-16 09:00,2025-03-17 09:00" ",2025-03-17 23:58"
    same
    table "Trip Date,Appt Time" 2025-03-17,09:45
    refused "Appt Time says when riders arrive"
    lacks request_time err
}
check "a list with no time of call is booked a day ahead" no_calls

mixed() {
    clean request_time,earliest_pickup "2025-03-17 08:00," "2025-03-16 09:00,2025-03-17 09:00" "2025-03-17 10:00,"
    table date,scheduled_pickup,pickup_time 2025-03-17,ASAP,08:00 2025-03-17,09:00,09:12 2025-03-17,,10:00
    same
    clean request_time "2025-03-17 08:00" "2025-03-17 09:12" "2025-03-17 10:00"
    table date,scheduled_pickup,pickup_time 2025-03-17,ASAP,08:00 2025-03-17,09:00,09:12 2025-03-17,,10:00
    same --column earliest_pickup=none
    table date,scheduled_pickup,pickup_time 2025-03-17,0,08:00 2025-03-17,1,09:12 2025-03-17,0,10:00
    same
}
check "its rows with no earliest pickup are hails" mixed

placeholders() {
    day=2025-03-17
    with_none() {
        "$1" request_time,earliest_pickup,pickup_time,dropoff_time \
            "$day 08:00,$2,$day 08:04,$day 08:14" "$2,$2,$day 09:00,$day 09:10" \
            "$day 10:00,$day 11:00,$2,$day 11:10" "$day 12:00,$day 13:00,$day 13:02,$2"
    }
    with_none clean ""
    for none in "0001-01-01 00:00" "1753-01-01 00:00" "1969-12-31 19:00" "1970-01-01 00:00" \
        "1900-01-01 00:00" "2000-01-01 00:00" "9999-12-31 23:59:59"; do
        with_none table "$none"
        same
    done
    clean request_time,earliest_pickup "$day 08:00," "$day 09:00,2025-03-18 00:00"
    table date,request_time,earliest_pickup,pickup_time $day,08:00,00:00,08:04 $day,09:00,00:00,00:03
    same
    clean request_time "$day 08:00" "$day 09:00"
    table request_time,earliest_pickup "$day 08:00,0000-00-00 00:00:00" "$day 09:00,0000-00-00 00:00:00"
    same
    # A made-up day may really start then.
    clean request_time "1970-01-01 00:00" "1970-01-01 00:30"
    table request_time,pickup_time "1970-01-01 00:00,1970-01-01 00:02" "1970-01-01 00:30,1970-01-01 00:32"
    same
}
check "a database's time for none is an empty cell" placeholders

statuses() {
    clean id,time a,0 c,1000 e,2000 g,3000 i,4000
    table "id,time,Trip Status" a,0,Completed b,500,Cancelled "c,1000,Cancelled - no driver found" "d,1500,No-Show" \
        e,2000,denied f,soon,VOID "g,3000,Driver no show" "h,,Late cancel" i,4000, j,4500,NS "k,4600,canceled (rider unavailable)"
    same --skipped skipped.csv
    [ "$(column line skipped.csv)" = "3 5 7 9 11 12" ]
    says "cancelled or voided trip: 6 rows"
    [ "$(field requests taxisim run t.csv --column status=none)" = 9 ]
    table id,time,cancelled,no_show a,0,N,N b,500,Y,N c,1000,, d,1500,N,Y e,2000,N,N g,3000,N,N i,4000,N,N
    same
    [ "$(field requests taxisim run t.csv --column status=none)" = 7 ]
}
check "cancelled rows are set aside, and unmet demand stays" statuses

wordy_statuses() {
    clean id,time,duration a,0,200 c,1000, e,2000,200 g,3000,200 i,4000,
    table id,time,duration,status,cancellation_reason "a,0,200,Completed (cancellation fee waived)," \
        "b,500,0,No show (driver waited)," "c,1000,0,No driver found," "d,1500,0,Did not show," \
        e,2000,200,Uncancelled, "f,2500,0,Cancelled - lost property," "g,3000,200,Avoided toll," \
        "h,3500,0,Cancelled,Changed plans" "i,4000,0,Cancelled,No driver available"
    same
}
check "a status is read by its words, and with its reason" wordy_statuses

arrivals() {
    clean request_time,on_scene_time,dropoff_time 08:00,08:04,08:20 09:00,09:02,09:11
    table "Requested At,Arrived At,Completed At" 08:00,08:04,08:20 09:00,09:02,09:11
    same
    clean request_time,on_scene_time,pickup_time,dropoff_time 08:00,08:04,08:05,08:20
    table "Booked At,Arrival Time,POB Time,Clear Time" 08:00,08:04,08:05,08:20
    same
    clean request_time,on_scene_time,pickup_time 08:00,08:04,08:05
    table request_time,arrival_time,pickup_time 08:00,08:04,08:05
    same
    clean request_time,duration 08:00,900
    table request_time,pickup_time,arrival_time 08:00,08:05,08:20
    same
    table departureTime,arrivalTime,inVehicleTravelTime 08:00,08:20,900
    same
}
check "an arrival is the taxi's if the ride comes after it" arrivals

odd_first_rows() {
    for first in 07:00,,07:20 23:50,23:55,00:07; do
        set -- $first 08:00,08:04,08:20 09:00,09:02,09:11
        clean request_time,on_scene_time,dropoff_time "$@"
        table request_time,arrival_time,dropoff_time "$@"
        same
    done
    set -- 07:00,07:05,07:05 08:00,08:04,08:05
    clean request_time,on_scene_time,pickup_time "$@"
    table request_time,arrival_time,pickup_time "$@"
    same
}
check "nor does the first row decide that" odd_first_rows

unknown_pickup() {
    set -- 08:00,08:01,08:05,08:20 09:00,09:01,09:03,09:11
    clean request_time,sent,pickup_time,dropoff_time "$@"
    table request_time,sent,meter_on,dropoff_time "$@"
    refused "--column 'pickup_time=meter_on'"
    same --column pickup_time=meter_on
    simulate --column pickup_time=none
    [ "$(column ride_s riders.csv)" = "1200.000 660.000" ]
}
check "a wait is not taken for part of the ride in silence" unknown_pickup

calls() {
    set -- "2025-03-17 08:00:07,2025-03-17 08:00:07" "2025-03-17 08:10:00,2025-03-17 11:00:00"
    clean request_time,earliest_pickup "$@"
    for header in "Request Creation Time,Requested Pickup Time" createdAt,requestedPickupTs; do
        table "$header" "$@"
        same
    done
    clean request_time "2025-03-17 08:00" "2025-03-17 09:00"
    table request_time,scheduled_pickup "2025-03-17 08:00,0" "2025-03-17 09:00,1"
    same
    table date,time "2025-03-17,1900-01-01 08:00:00" "2025-03-17,1900-01-01 09:00:00"
    same
    table request_time,earliest_pickup "2025-03-17 08:00,1900-01-01 00:00:00" "2025-03-17 09:00,"
    same
    table request_time,cancelled_at,Status "2025-03-17 08:00,,ok" "2025-03-17 09:00,1970-01-01 00:00,ok" \
        "2025-03-17 09:30,2025-03-17 09:33,ok" "2025-03-17 09:40,,Storniert" "2025-03-17 09:50,,취소"
    same
}
check "calls, flags and cancellations are known as systems export them" calls

false_friends() {
    day=2025-03-17
    clean earliest_pickup "$day 08:00" "$day 09:00"
    table scheduled_pickup,created_at "$day 08:00,2025-03-18 02:00" "$day 09:00,2025-03-18 02:00"
    same
    clean pickup_time "$day 08:00" "$day 09:00"
    table pickup_time,Cleared "$day 08:00,2025-03-19 10:15" "$day 09:00,2025-03-19 10:15"
    same
    clean pickup_time,duration "$day 08:00,600" "$day 09:00,600"
    table pickup_time,duration,cancelled_at "$day 08:00,600,$day 07:55" "$day 09:00,600,"
    same
    table pickup_time,arrival_time "${day}T08:00+02:00,${day}T06:10Z" "${day}T09:00+02:00,${day}T07:10Z"
    same
    clean pickup_time "$day 00:00" "$day 09:00"
    table date,time "$day,1900-01-01 00:00:00" "$day,1900-01-01 09:00:00"
    same
}
check "a likely name is believed only if its times fit" false_friends

two_clocks() {
    table request_time,pickup_time "2024-05-13T06:00:00Z,2024-05-13 08:04:00"
    refused "--timezone"
    simulate --timezone Europe/Berlin
    [ "$(column request_time riders.csv)" = "2024-05-13 08:00:00.000" ]
    lacks Booked summary
}
check "a call in UTC beside a local pickup is no booking" two_clocks

clients() {
    # shellcheck disable=SC2046
    table time,Passenger $(seq -f '08:00,%g' 101 130)
    simulate --seats 4
    says "of 30 requests"
    says "not used: Passenger"
}
check "clients' numbers are not parties" clients

promised_times() {
    # shellcheck disable=SC2046
    table date,earliest_pickup $(for hour in 06 08 10; do yes "2025-03-17,$hour:00" | head -n 6; done)
    simulate --dispatch pool --seats 8
    [ "$(column wait_s riders.csv | tr ' ' '\n' | sort -u)" = 0.000 ]
    [ "$(grep -c ' 06:00:00.000' riders.csv)" = 6 ]
    # Nor does the warm-up invent a departure at 05:00.
    simulate --dispatch pool --seats 8 --events events.csv
    [ "$(grep -c '05:0.:.*occupied' events.csv)" = 0 ]
    # Six minutes' wait for the second rider saves an hour's driving.
    printf '%s\n' request_time,earliest_pickup,$ends 01:00,06:00,0,0,40000,0 01:00,06:00,3600,0,40000,0 >t.csv
    set -- taxisim size t.csv --speed 10m/s --dispatch pool --replications 2
    exits 1 "kept waiting for all of --patience" "$@"
    [ "$(field taxis "$@" --patience 5m)" = 2 ]
}
check "booked times stand as they were promised" promised_times

service_day() {
    clean pickup_time,duration "2026-05-04 23:55,900" "2026-05-05 00:30,840"
    table service_date,pickup_time,dropoff_time 2026-05-04,23:55,24:10 2026-05-04,24:30,24:44
    same
}
check "a day of service runs past 24:00" service_day

stray_evening() {
    table time "2026-04-30 23:55" $(seq -f 2026-05-01T08:%02g 40) $(seq -f 2026-05-02T08:%02g 30)
    [ "$(field requests taxisim run t.csv --from 08:00 --to 10:00)" = 40 ]
    [ "$(field requests taxisim run t.csv --from 23:30 --to 10:00)" = 41 ]
}
check "a stray row does not make its day the first for --from" stray_evening

read_back() {
    table scheduled_pickup 600 610 620 7200
    simulate --patience 1m
    grep -q ,lost, riders.csv
    [ "$(field requests taxisim run riders.csv --speed 10m/s)" = 4 ]
    [ "$(field bookings taxisim run riders.csv --speed 10m/s)" = 4 ]
}
check "the file of riders reads back whole" read_back

needs() {
    clean time,wheelchair,passengers 0,1,1 1000,0,3 2000,0,1
    table "time,Space Type,Escorts" 0,WC,0 1000,AM,2 2000,amb,
    same
    table time,wheelchair,passengers,Escorts 0,WC,1,0 1000,AMB,3,2 2000,,1,0
    same
    says "not used: Escorts"
    clean time 0 1000 2000
    table "time,Space Type,Guests" 0,WC,1 1000,XL,2 2000,AM,0
    same
    says "not used: Space Type, Guests"
}
check "space types and escorts are used, or else named" needs
