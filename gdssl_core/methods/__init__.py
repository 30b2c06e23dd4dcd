"""Methods beside GDSSL itself, one file each. `registry` lists them all."""
