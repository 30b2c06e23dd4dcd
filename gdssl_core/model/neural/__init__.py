"""The neural methods. The autograd package works out every gradient from the code of the loss."""
