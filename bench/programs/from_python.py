"""Times calls of the Python package. Prints the cost, and the seconds of one call.

Usage: from_python.py small N ROUNDS     as small_solves.c, with the costs in an array
       from_python.py take FILE FIRST    takes all the costs, and solves only those from FIRST on"""
import json
import sys
import time
from pathlib import Path

import numpy as np

import hilo

if sys.argv[1] == "small":
    costs, first, rounds = np.arange(int(sys.argv[2]))**2 * 7919 % 1000 + 1, None, int(sys.argv[3])
else:
    costs = np.array([json.loads(word) for word in Path(sys.argv[2]).read_text().split()])
    first, rounds = int(sys.argv[3]), 1

started = time.perf_counter()
for _ in range(rounds):
    cost = hilo.solve(costs=costs, first=first).cost()
print(json.dumps({"cost": str(cost), "seconds": (time.perf_counter() - started) / rounds}))
