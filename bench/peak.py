#!/usr/bin/env python3
"""Runs a command and prints its wall time and peak memory:  peak.py COMMAND..."""
import resource
import subprocess
import sys
import time

began = time.monotonic()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
kibibytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(f"natively: {time.monotonic() - began:.2f} s, {kibibytes * 1024 / 1e6:.0f} MB")
