"""This project's extension: a learner that decides how far to trust its teacher."""
