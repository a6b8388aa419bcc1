legal-tap-row = First tap the row card
legal-tap-played = Now tap what was played on it
legal-on = on
legal-again = Start again
legal-too-many = That is more cards than any match. Start again.
legal-rules = Rules to judge by
legal-judged-by = Judged by: { $rules }
legal-game-uses = Your game still uses: { $rules }
