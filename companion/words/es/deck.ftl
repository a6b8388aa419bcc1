deck-offer-misread = Hay muchas cartas mal leídas. En un minuto puedes enseñarle tu baraja.
