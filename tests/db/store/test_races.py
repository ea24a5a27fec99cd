"""Separate processes, as several servers are, set off at the same moment."""

import json
import subprocess
import sys
from collections import Counter
from contextlib import closing

from sqlalchemy import select

from callframe.db.store.core import Store
from callframe.db.store.tables import bookings, sold

SERVERS, DAYS = 3, 20
SCRIPT = f"""
import json, os, sys
from dataclasses import replace
import callframe.db.store.migrations
from callframe.db.store.bookings.service import BookingService
from callframe.db.transactions import BookingRequest, Stock
from callframe.db.store.core import Store

def wait(result=None):
    print(json.dumps(result), flush=True)
    input()

wait()
service = BookingService(Store(sys.argv[1]))
wait()
for day in range({DAYS}):
    legs = (Stock("out", str(day), 1), Stock("back", str(day), 1))[:: 1 if os.getpid() % 2 else -1]
    wait(service.run(str(os.getpid()), BookingRequest(day, "ann", 1, 1.0, legs, {{}})).result)

# Each has a record of its own, with no price, and all move theirs to one place.
call, own, wanted = f"m{{os.getpid()}}", Stock(str(os.getpid()), "x", 1), Stock("wanted", "x", 1)
first = BookingRequest(0, "ann", 1, None, (own,), {{}}, kind="visit")
code = service.run(call, first).booking.code
wait()
wait(service.run(call, replace(first, serial=1, stock=(wanted,), replaces=code)).result)
"""


def test_servers_open_an_empty_store_together_and_sell_each_last_seat_once(location):
    command = [sys.executable, "-c", SCRIPT, location]
    servers = [
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        for _ in range(SERVERS)
    ]
    rounds = []
    try:
        for _ in range(2 + DAYS + 2):
            rounds.append(Counter(json.loads(server.stdout.readline()) for server in servers))
            for server in servers:
                server.stdin.write(b"\n")
    finally:
        for server in servers:
            server.communicate()
    assert rounds[2:-2] + rounds[-1:] == [{"booked": 1, "sold_out": SERVERS - 1}] * (DAYS + 1)
    with closing(Store(location)) as store, store.transaction("read") as connection:
        rows = connection.execute(select(bookings).where(bookings.c.status == "booked")).all()
        taken = Counter(connection.scalars(select(sold.c.quantity)))
    assert sorted(row.serial for row in rows if row.kind == "booking") == list(range(DAYS))
    assert sorted(row.serial for row in rows if row.kind == "visit") == [0] * (SERVERS - 1) + [1]
    assert taken == {1: 2 * DAYS + SERVERS, 0: 1}  # those who lost the race kept their own places
