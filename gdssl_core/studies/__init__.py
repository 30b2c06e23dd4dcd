"""What the pages measure on a scene: accuracies, comparisons and verdicts. Nothing here draws."""
