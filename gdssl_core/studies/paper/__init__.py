"""What the paper reports and proves, and the code that checks it."""
