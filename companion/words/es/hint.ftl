# La pista tal como se dibuja, y la página de pistas.

hint-read-aloud = Leer en voz alta
hint-call = ¡Di «DOS»!
hint-others-draw = Los demás roban
hint-beside-row = junto a la fila
hint-in-row = a la fila
hint-draw = Roba una carta
hint-pass = Termina tu turno
hint-stop-matching = Deja de emparejar
hint-goes-on = va sobre
