# El final de una ronda y de una partida, y lo que dice la voz.

voice-offer = Decir en voz alta las faltas y los puntos
voice-out = { $name } se quedó sin cartas.
voice-points = { $name } suma { $points ->
    [one] 1 punto
   *[other] { $points } puntos
} por la ronda { $round }.
voice-totals = Los totales: { $totals }.
voice-total = { $name } { $total }
voice-deals = Reparte { $name }.

result-round-over = La ronda ha terminado.
result-lay-cards = Los demás: cartas sobre la mesa.
result-lay-yours = Pon tus cartas sobre la mesa, un poco separadas.
result-play-on = La ronda no ha terminado
result-for = Ronda { $round } para { $name }
result-to-go = { $points ->
    [one] le falta 1
   *[other] le faltan { $points }
}
result-deals = { $name } reparte la ronda { $round }.
result-next = Siguiente ronda
result-deal-again = Para la revancha, basta con repartir.

check-title = La ronda { $round } está por revisar
check-on-sheet = Por revisar
check-waiting = { COUNT($rounds) ->
    [one] La ronda { $rounds } está por revisar.
   *[other] Las rondas { $rounds } están por revisar.
}
check-open = Revisar
check-went-out = { $name } se quedó sin cartas.
check-about = Estas son las cartas hasta ahora. Cuentan cuando lo confirmes.
check-nothing-read = No se vio ninguna mano antes del siguiente reparto.
check-somebody = alguien
check-missing-winner = No quedó claro quién se quedó sin cartas.
check-missing-hand = No se vio ninguna carta de { $name }.
check-missing-cards = Se vieron menos cartas de { $name } de las que parecían quedar.
check-missing-draws = Parece que a { $name } le faltaba robar.
check-missing-face = No se pudo leer una carta de { $name }.
check-picture = La mesa cuando se mostraron las manos
check-finish = Terminar la cuenta
check-correct = Corregir
check-nobody = Nadie suma
