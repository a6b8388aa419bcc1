# Contar una ronda.

count-start = Contar la ronda
count-who-went-out = ¿Quién ganó la ronda { $round }?
count-went-out = { $name } gana la ronda { $round }
count-other-winner = Cambiar
count-lines = Los puntos de cada perdedor
count-heap = Todo junto
count-heap-cards = Las cartas de todos
count-cards-of = Cartas de { $name }
count-your-cards = Toca las cartas que te quedan
count-to-check = Hay algo que revisar
count-next = Siguiente: { $name } →
count-you-won = ¡Has ganado la ronda!
count-you-are-out = No tienes cartas que contar en esta ronda.
count-host-saves = Todo esto se ve en la pantalla principal.
count-invitation = Se está contando la ronda.
count-invitation-go = Añadir mis cartas
count-invitation-again = Ver mis cartas

count-keys = Toca el número de cada carta
count-take-back = Quitar la última carta
count-from-camera = Contar con la cámara
count-type-total = O escribe el total
count-typed = escrito
count-replaced = { $cards ->
    [one] El total escrito sustituye a 1 carta. Vacía la casilla para contarla.
   *[other] El total escrito sustituye a { $cards } cartas. Vacía la casilla para contarlas.
}
count-left-out = Sin contar
count-all-left-out = { $cards ->
    [one] Contarla también
   *[other] Contar las { $cards }
}
count-repeats = Contadas en una imagen anterior ({ $cards })
count-aside = { $why ->
    [row] fila
    [discards] descarte
    [table] en la mesa
    [counted] ya contada
    [unlikely] no cuenta
   *[told] apartada
}
count-doubt = { $about ->
   *[which] ¿Qué carta es esta?
    [there] ¿De verdad hay { A($card) } aquí?
    [face] ¿Es { A($card) }?
    [row-or-hand] ¿Estaba en la mesa o es de una mano?
    [played] ¿Se jugó sobre la fila?
    [rows-place] ¿Es de una mano? Está donde estaba la fila.
    [repeat] ¿Ya se contó? Aquí había una carta igual.
}
count-it = Contarla
count-another = Es otra carta
count-name-it = Decir cuál es
count-leave-out = No contarla
count-which-card = ¿Qué carta es?
count-crop = La carta, tal como salió en la foto
count-hand-over = Pasarla a
count-forget-picture = Quitar esta imagen
count-forget-cards = { $cards ->
    [one] Quitar la carta leída de una imagen
   *[other] Quitar las { $cards } cartas leídas de una imagen
}

count-draw-first = Las cartas que se deben por un bono doble se roban antes, y cuentan.
count-check-guessed-row = Algunas cartas parecían de la fila o del descarte, y no cuentan. ¿Está bien?
count-check-hand-size = Cartas contadas: { $counted }. Cartas que parecían quedar: { $expected }.
count-check-owed = { $name } debe robar antes { $cards ->
    [one] 1 carta, que también cuenta.
   *[other] { $cards } cartas, que también cuentan.
}
count-check-winner = { $name } ganó la ronda, así que su línea ({ $points }) no cuenta.
count-check-heap = «Todo junto» se suma a las líneas de cada jugador. Cuenta cada carta una sola vez.
count-check-copies = El { $card } se ha contado { $times } veces, más de las que hay en la baraja.

count-unfinished-short = Añade las cartas
count-give = Dar { $points ->
    [one] 1 punto
   *[other] { $points } puntos
} a { $name }
count-sure = ¿{ count-give }?
count-missing = No se ha contado nada de { $names }.
count-doubts-left = { $cards ->
    [one] Queda 1 carta en duda.
   *[other] Quedan { $cards } cartas en duda.
}
count-unnamed-left = { $cards ->
    [one] 1 carta no se pudo leer y cuenta 0.
   *[other] { $cards } cartas no se pudieron leer y cuentan 0.
}
count-go-on = Seguir contando
count-is-heap = Son las cartas de todos
count-save-anyway = Guardar así
count-back = Volver al juego
count-keep-question = ¿Conservar esta cuenta de { $points }?
count-keep-about = Consérvala para terminarla luego. Bórrala si la ronda no ha acabado.
count-keep = Conservarla
count-drop = Borrarla

count-unfinished = Elige quién ganó la ronda y añade las cartas de los demás.
count-no-cards = No se ve ninguna carta boca arriba. Sepáralas para que se vea la esquina de cada una.
count-picture-again = Esa imagen ya se ha contado.
count-not-a-number = Escribe los puntos como un número entero de 0 a { $most }.
count-which-round = Esta cuenta es de
count-you-owe = { $cards ->
    [one] Roba antes 1 carta. La debes, y cuenta.
   *[other] Roba antes { $cards } cartas. Las debes, y cuentan.
}
count-new-round = Una nueva ronda { $round }

# La página de los puntos.

scores-go-on = Seguir contando
scores-chart = Totales por ronda
scores-chart-round = Ronda
scores-rounds = Rondas
scores-round = Ronda { $round }
scores-no-rounds = Aún no se ha contado ninguna ronda.
scores-edit = Editar
scores-edit-round = Editar la ronda { $round }
scores-won-by = La ganó
scores-points = Puntos
scores-save = Guardar
scores-remove = Quitar la ronda
scores-removed = Rondas quitadas ({ $rounds })
scores-taken-off = Quitada
scores-put-back = Reponer
scores-this-game = Esta partida
scores-change-table = Cambiar jugadores o reglas
scores-abandon = Anular la ronda
scores-abandon-question = { $counting ->
    [yes] ¿Anular esta ronda y borrar su cuenta? Nadie suma puntos.
   *[no] ¿Anular esta ronda? Nadie suma puntos.
}
scores-abandon-yes = Anularla
scores-end = Terminar la partida
scores-reopen = Seguir jugando
scores-tonight = La partida de hoy

# Un cambio que decide la partida de otra manera.

change-question = Esto cambia el final de la partida
change-yes = Cambiarlo
change-end-question = ¿Terminar la partida ahora?
change-end-yes = Terminarla
change-remove-question = ¿Quitar la ronda { $round } ({ $name } +{ $points }) de la hoja de puntos?
change-remove-yes = Quitarla
change-outcome = { COUNT($names) ->
    [0] no gana nadie
    [one] gana { $names }
   *[other] ganan { $names }
}
change-ends = La partida termina y { $outcome }.
change-other-winner = { CAP($outcome) }, en vez de { $before }.
change-reopens = La partida ya no está ganada, y se sigue jugando.
change-ends-earlier = { $names } habría llegado a { $target } en la ronda { $round }. Terminar ahí quita { $later ->
    [one] la ronda siguiente.
   *[other] las { $later } rondas siguientes.
}
change-end-there = Terminar en la ronda { $round }: { $outcome }
change-keep-all = Dejar todas las rondas: { $outcome }
change-winner-left = { $name } ya no está en la mesa, pero tiene más puntos que nadie.
change-count-open = La ronda que se está contando (va por { $points }) no valdrá.
