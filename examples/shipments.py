"""Prints the id of each order that was shipped, once for each parcel."""

import os
import sqlite3

database = sqlite3.connect(os.environ["ACKLAB_DIR"] + "/shop.db")
for (order,) in database.execute("SELECT id FROM shipments"):
    print(order)
