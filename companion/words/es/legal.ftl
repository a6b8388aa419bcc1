legal-tap-row = Toca primero la carta de la fila
legal-tap-played = Ahora toca lo que se jugó encima
legal-on = sobre
legal-again = Otra vez
legal-too-many = Son demasiadas cartas. Empieza otra vez.
legal-rules = Reglas con las que juzgar
legal-judged-by = Según: { $rules }
legal-game-uses = Tu partida sigue con: { $rules }
