"""Plots how the cost grows with n, and where each range is best split first.

Usage: python3 plot_table.py [PICTURE.png]"""
import sys

import matplotlib.pyplot as plt
import numpy as np

import hilo

N = 1000
worst = hilo.solve(N)
expected = hilo.solve(N, objective="expected")
figure, (growth, splits) = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")

positions = np.arange(1, N + 1)
growth.plot(positions, worst.table[0, :], label="at worst")
growth.plot(positions, expected.table[0, :], label="on average")
growth.set(title="What finding one of 1..n costs", xlabel="n", ylabel="cost")
growth.legend()

first, last = np.meshgrid(positions, positions, indexing="ij")
share = (worst.guesses[:, :] - first) / np.where(first < last, last - first, np.nan)
image = splits.imshow(share, extent=(1, N, N, 1), interpolation="nearest")
splits.set(title="The best first guess of i..j, at worst", xlabel="j", ylabel="i")
figure.colorbar(image, label="where it lies in i..j; 0.5 is the midpoint")

if len(sys.argv) > 1:
    figure.savefig(sys.argv[1])
else:
    plt.show()
