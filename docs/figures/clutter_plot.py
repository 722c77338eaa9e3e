"""Draws clutter.svg from the sweep of clutter_sweep.toml. Needs Matplotlib.

Usage: clutter_plot.py SWEEP_DIR OUT.svg
"""

import csv
import sys

import matplotlib.pyplot as plt

PANELS = [
    ("Known start", "known", 0.002, "position_rmse"),
    ("Known start, odometry's heading 50x worse", "known", 0.1, "position_rmse"),
    ("Unknown start", "unknown", 0.002, "final_position_error"),
]
STYLES = {"odometry": "k:", "ekf": "C1s--", "particle": "C2^-.", "diagnosis": "C0o-"}

with open(f"{sys.argv[1]}/summary.csv", newline="") as file:
    points = list(csv.DictReader(file))

plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "fuseloop"})
figure, axes = plt.subplots(1, len(PANELS), figsize=(12, 3.8), sharey=True, layout="constrained")
for panel, (title, start, noise, metric) in zip(axes, PANELS, strict=True):
    for localizer, style in STYLES.items():
        rows = [
            point
            for point in points
            if point["localizer.type"] == localizer
            and point["localizer.start"] == start
            and float(point["sensors.odometry.heading_noise"]) == noise
        ]
        labels = [f"{float(row['false_sighting_share_mean']):.0%}" for row in rows]
        errors = [float(row[f"{metric}_mean"]) for row in rows]
        panel.semilogy(errors, style, label=localizer, fillstyle="none")
    panel.set_xticks(range(len(labels)), labels)
    panel.set(title=title, xlabel="false sightings", ylabel=f"mean {metric} (m)")
    panel.grid(alpha=0.3)
axes[0].legend()
figure.savefig(sys.argv[2], metadata={"Date": None})
