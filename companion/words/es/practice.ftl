# La mesa en pantalla, que también usa la lección.

felt-name = { $seat ->
   *[0] Tú
    [1] Bip
    [2] Nano
    [3] Kiko
}
felt-your-hand = Tu mano
felt-row = La fila
felt-stock = Mazo
felt-draw = Robar del mazo
felt-put-on = Poner sobre el { $card }
felt-place = Añadir a la fila
felt-holds = { $name } tiene { $count ->
    [one] 1 carta
   *[other] { $count } cartas
}
felt-end-turn = Terminar mi turno
felt-done-matching = Ya he emparejado
felt-call = ¡DOS!
felt-pick-first = Toca primero una carta de tu mano.
felt-call-first = Tienes dos cartas. Di «¡DOS!» primero.
felt-no-call-due = Ahora no toca decir «¡DOS!».

# Lo que ha pasado en un paso.

step-some = { A($cards) }
step-twins = dos { PLURAL($card) }
step-match = { $you ->
    [yes] Pones
   *[no] { $name } pone
} { $cards } sobre el { $target }.
step-place = { $you ->
    [yes] Añades
   *[no] { $name } añade
} { $cards } a la fila{ $why ->
    [bonus] , por el bono.
    [two-left] : era una de las dos últimas cartas.
   *[drawn] , en vez de emparejar.
}
step-draw = { $name } roba una carta.
step-you-draw = Robas { A($cards) }.
step-nothing-to-draw = No quedan cartas que robar.
step-pass = { $matched ->
    [yes] { $you ->
        [yes] Terminas
       *[no] { $name } termina
    } de emparejar.
   *[no] { $you ->
        [yes] Terminas tu turno.
       *[no] { $name } termina su turno.
    }
}
step-bonus = { $kind ->
    [double] ¡Bono doble!
   *[single] ¡Bono de color!
}
step-new-row = Hace rato que nadie empareja, así que se cambia la fila.
step-turned-up = { COUNT($cards) ->
    [one] Sale
   *[other] Salen
} { A($cards) }.
step-you-must-draw = Por el bono doble, robas { A($cards) }.
step-others-draw = Los demás roban, por el bono doble.
step-call = { $name } dice «¡DOS!».

# Práctica.

practice-title = Práctica
practice-welcome = Juega en esta pantalla contra la computadora. Nada de esto cuenta para la partida de hoy.
practice-how-many = ¿Contra cuántos rivales?
practice-how-good = ¿Qué tal juegan?
practice-level = { $level ->
    [easy] Fácil
   *[coach] Como el entrenador
}
practice-table-size = Elige de 1 a { $most } rivales.
practice-deal = Repartir
practice-not-saved = No se pudo guardar esta ronda, así que solo dura hasta que se cierre el programa.
practice-resume = Volver a mi ronda
practice-change = Nueva práctica
practice-hint = Pista
practice-skip = Adelantar
practice-moves = Lo que ha pasado
practice-how = Toca una o dos de tus cartas, y luego la carta de la fila donde van.

practice-your-turn = Te toca. Empareja o roba del mazo.
practice-match-again = Empareja otra vez si puedes, o termina.
practice-match-or-end = Empareja si puedes, o termina tu turno.
practice-match-or-place = Empareja o pon una carta en el hueco.
practice-two-left = ¡Te quedan dos cartas! Pon una en el hueco{ $pair_goes_out ->
    [yes] , o termina con las dos.
   *[no] .
}
practice-place-bonus = ¡Bono! Pon { $count ->
    [one] una carta
   *[other] { $count } cartas
} en el hueco.
practice-call = Te quedan dos cartas. ¡Di «DOS»!

practice-won = ¡{ $you ->
    [yes] Ganas
   *[no] { $name } gana
} { $points ->
    [one] 1 punto
   *[other] { $points } puntos
}!
practice-rounds-won = Rondas ganadas:
practice-next-round = Siguiente ronda

look-back-title = Repaso
look-back-none = ¡Bien jugado! El entrenador no lo habría hecho claramente mejor en ningún turno.
look-back-some = En { $count ->
    [one] un turno
   *[other] { $count } turnos
} el entrenador lo habría hecho claramente mejor.
look-back-turn = Turno { $number }
look-back-you = Jugaste
look-back-coach = El entrenador jugaría
look-back-retry = Repetir ese turno
