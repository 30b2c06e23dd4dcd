"""From the codes that a class handed in for an assignment to one grade a student."""
