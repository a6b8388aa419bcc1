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

## Quién pregunta

hint-for = Una pista para
hint-no-seat = No tienes lugar en esta partida
hint-no-seat-why = Pide que te repartan, o escanea tu nuevo código.
hint-look-away = Los demás, no miren
hint-reveal = Ver mi pista
hint-my-turn-reveal = Me toca: ver mi pista
hint-unhide = Ver mi mano
hint-hide = Ocultar mi mano

## La mano

hint-hand = Tu mano
hint-hand-of = La mano de { $name }
hint-show-hand = Muéstrale tus cartas al entrenador una vez. Te ayudará toda la ronda.
hint-tap-cards = Tocar mis cartas
hint-to-camera = Mostrarlas a la cámara
hint-hold-up = Muestra tus cartas a la cámara, en abanico.
hint-take-down = Ya las tengo. Bájalas.
hint-stop-looking = Dejar de mirar
hint-tap-each-held = Toca cada carta que tienes
hint-tapped = { $count ->
    [one] 1 carta.
   *[other] { $count } cartas.
} Toca una aquí para quitarla.
hint-add-to-hand = Añadir una carta a tu mano
hint-change-card = Cambiar el { $card } por
hint-take-away = Quitarla
hint-check-dashed = Revisa las cartas de borde punteado. Toca una para corregirla.
hint-left-out = { $count ->
    [one] 1 carta parece estar en la mesa, así que quedó fuera.
   *[other] { $count } cartas parecen estar en la mesa, así que quedaron fuera.
}
hint-all-mine = Son todas mías
hint-which-drawn = ¿Qué carta robaste?
hint-none-drawn = No robé ninguna
hint-which-unread = ¿Qué carta es el «?»?
hint-not-a-card = No es una carta mía
hint-show-again = { $why } Revisa tu mano, o muéstrala otra vez.
hint-stale-dealt = Se repartieron cartas nuevas.
hint-stale-undone = Se deshizo una jugada tuya.
hint-stale-lost = La cámara no siguió todas las jugadas.
hint-stale-other-card = Parece que jugaste una carta que no habías mostrado.

## La fila

hint-row = La fila
hint-add-to-row = Añadir una carta a la fila
hint-camera-row = Usar la fila de la cámara
hint-on-your-turn = Cuando sea tu turno
hint-tap-row = { $changed ->
    [yes] Si la fila cambió, toca todas sus cartas.
   *[no] Toca las cartas de la fila.
}{ $extras ->
    [yes] {" "}Los montones extra van al final.
   *[no] {""}
}
hint-my-turn = Me toca
hint-which-refill = ¿Qué carta salió para la fila?
hint-refill-row = Retira lo emparejado y repón la fila

## El consejo

hint-coach = El entrenador
hint-played = Ya lo jugué
hint-camera-follows = La cámara lo verá.
hint-not-your-turn = Es para tu próximo turno, si la fila no cambia.
hint-level-nudge = Una ayudita
hint-level-best = La mejor
hint-level-moves = Todas
hint-tap-move = Toca la jugada que hiciste.
hint-more = Contarle más al entrenador
hint-turn-over = Tu turno terminó.
hint-so-far = { $done ->
    [matched] Ya emparejaste en este turno.
    [drawn] Ya robaste en este turno.
   *[nothing] Tu turno acaba de empezar.
}
hint-drew-already = Ya robé
hint-new-turn = Terminé mi turno
hint-fewest = Cartas del rival que menos tiene:
hint-fewest-choice = { $count ->
    [0] Más
   *[other] { $count }
}
hint-out = Te quedaste sin cartas. ¡Ganas la ronda!

## Rechazos

hint-moved-on = La mesa cambió. Mira la pista otra vez.
hint-row-in-play = Primero termina la jugada, o deshazla.
hint-row-too-short = La fila tiene al menos dos cartas. Cambia la carta en vez de quitarla.
hint-row-too-long = El entrenador acepta una fila de hasta { $most } cartas.
hint-hand-too-big = El entrenador acepta una mano de hasta { $most } cartas.
hint-no-cards-seen = No se ve ninguna carta. Ábrelas en abanico, con una esquina de cada una a la vista, y prueba otra vez.
hint-no-picture = La cámara no da imagen ahora. Usa una foto, o toca tus cartas.
hint-camera-busy = La cámara ya está leyendo una mano. Prueba de nuevo en un momento.
