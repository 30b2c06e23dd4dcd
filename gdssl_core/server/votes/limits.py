"""The bounds on votes. docs/hosting.md lists them."""

ROOMS = 500
# A browser has one room, but a visitor can drop the cookie. A whole class may share an address.
ROOMS_PER_ADDRESS = 50
HOURS_KEPT = 12
# After the presenter's last move, an answer is kept from other browsers for this long.
MINUTES_WITHHELD, MINUTES_WITHHELD_WITHOUT_VOTES = 20, 3
QUESTIONS = 200
CHOICES = 12
VOTERS = 1000
# Connections to one process. A room has some to spare for second tabs and the presenter's count.
CONNECTIONS, CONNECTIONS_PER_ROOM = 3000, 1200
MESSAGE_LENGTH = 200
# Longer texts reach the phones cut short.
TEXT_LENGTH, CHOICE_LENGTH = 1000, 200
# The HTML of one text. Beyond this, its Markdown and mathematics reach the phones as plain words.
MARKUP_LENGTH = 10_000
