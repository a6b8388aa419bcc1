# The Table page.

headline-legal = Good match
headline-waiting = One more card
headline-doubtful = Please check
headline-illegal = Not a match
on-card = on
other-way = We play it that way
other-way-taken = From now on that is a match at this table.
