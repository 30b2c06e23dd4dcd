"""From a collection of images to a data set with two views. Only `pretrained` needs torch."""
