deck-offer-misread = Cards are often misread. A minute's check teaches the companion your deck.
