# Lo que dice el árbitro en la mesa.

call-foul = { $line } { $count ->
    [one] Retira la carta.
   *[other] Retira las cartas.
}
call-matched-already = El { $target } ya estaba emparejado, y una carta de la fila solo se empareja una vez.

ask-unread = No se ha podido leer una de estas cartas. ¿Cuál es?
ask-is-it = ¿Es un { $card }? Si lo es, no vale.
ask-hidden = ¿Hay una carta oculta bajo el { $card }, sobre el { $target }? Sepáralas un poco.
ask-not-played = { COUNT($cards) ->
    [one] ¿Se ha jugado { THE($cards) }
   *[other] ¿Se han jugado { THE($cards) }
} sobre el { $target }? Si es así, no vale.
ask-round-over = ¿Ha terminado la ronda? Si no, { THE($cards) } no { COUNT($cards) ->
    [one] vale
   *[other] valen
}.
ask-finished-unseen = Se retiró el { $target }, pero encima solo se vio el { $card }. ¿Había una segunda carta?
ask-cleared-unseen = Se retiró el { $target } sin que se viera la jugada. ¿Se emparejó?
ask-same-turn = ¿Sigue siendo el mismo turno? El { $target } es nuevo en la fila y espera al siguiente.
ask-due = ¿Tocaba poner el { $card } en la fila? Solo se pone una carta { $bonuses ->
    [yes] por un bono de color o después de robar.
   *[no] cuando quedan justo dos en la mano.
}
ask-photo-discards = ¿Es este el descarte? Si es una carta de la fila, estas cartas no valen.
ask-photo-hand = ¿Es una mano o el descarte? Nunca se empareja con tres cartas.
ask-photo-lowest = ¿Cuál es la carta de la fila? Tócala o separa un poco las cartas.

snag-winner = ¿Quién se ha quedado sin cartas? Los demás, poned las vuestras en la mesa, delante de vosotros.
snag-hand = { $name }, cartas sobre la mesa, por favor.
snag-cards = { $name }, ¿no queda ninguna carta más? Todas sobre la mesa, un poco separadas.
snag-draws = { $name }, falta robar las cartas pendientes y ponerlas también sobre la mesa.
snag-face = { $name }, hay que separar las cartas para que se vea el número de cada esquina.
snag-everybody = Atención

answer-yes = Sí
answer-no = No
answer-fine = Todo está bien
answer-other-card = No, es otra
answer-name-it = Sí, elegirla
answer-new-row-card = No, es nueva en la fila
answer-discards = Es el descarte

owed-round-over = La ronda ha terminado. Hay que mostrar las cartas, contar y volver a repartir.
owed-row = Pon dos cartas boca arriba para formar la fila.
owed-clear = { $now ->
    [yes] Retira el montón del { $target }.
   *[no] Retira el montón del { $target } cuando termines de emparejar.
}
owed-take-back = Retira lo que hay sobre el { $target } o permite la jugada.
owed-refill = Faltan cartas en la fila: complétala hasta dos con el mazo.
owed-whoever = Quien tenga el turno
owed-place = { $why ->
    [two-left] { $name }: te quedan dos cartas; pon una junto a la fila.
    [bonus] { $name }: pon { $count ->
        [one] una carta
       *[other] { $count } cartas
    } de tu mano en la fila por el bono de color.
   *[after-draw] { $name }: empareja o añade una carta a la fila.
}
owed-placed-late = { $why ->
    [two-left] Si { $name } tiene dos cartas, una va junto a la fila.
    [bonus] { $name } debe poner una carta en la fila por el bono de color.
   *[after-draw] { $name } debe poner una carta en la fila por robar sin emparejar.
}
owed-call = { $name } tiene dos cartas: hay que decir «DOS».
owed-draws = Hay cartas por robar: { $draws }.
owed-draws-some = { $names } { COUNT($names) ->
    [one] roba { $count }
   *[other] roban { $count } por persona
}
owed-draws-all-but = todo el mundo menos { $name } roba { $count }
owed-out = Parece que { $name } se ha quedado sin cartas. Los demás muestran las suyas para contar.
owed-stall = Hace mucho que nadie empareja. Se pueden cambiar los dos montones principales por otros nuevos.
owed-any-move = Empareja una carta de la fila o roba.
owed-move = { $name }: empareja una carta de la fila o roba.
owed-may-match = { $again ->
    [yes] { $name } puede volver a emparejar; después le toca a { $following }.
   *[no] { $name } puede emparejar; después le toca a { $following }.
}

undo-play = Deshacer { JOIN($cards, by: " + ") }
undo-take-back = Deshacer la retirada
undo-correction = Deshacer la corrección
undo-allowing = Deshacer «Permitir»
undo-discards = Deshacer el descarte
undo-clearing = Deshacer el montón retirado
undo-row-card = Deshacer el { $card } de la fila
undo-row = Deshacer la fila nueva
undo-hand-size = Deshacer la cuenta de { $name }
undo-missed-call = Deshacer el «DOS» olvidado de { $name }
undo-draw = Deshacer el robo de { $name }
undo-any-draw = Deshacer el robo
undo-struck = Deshacer «Eso no pasó»
undo-removal = Deshacer quitar la ronda { $round }
undo-round-end = Deshacer el final de la ronda
undo-playing-on = Deshacer la vuelta al juego
undo-game-end = Deshacer el final de la partida
undo-turn = Deshacer el cambio de turno
undo-score = Deshacer los puntos de la ronda { $round }

word-no-such-player = Esa persona no está en la mesa.
word-pile-gone = Ese montón ya no está en la mesa.
word-play-gone = Ya no hay nada sobre esa carta de la fila.
word-card-gone = Esa carta ya no está en el montón.
word-hand-size = Una mano tiene de 0 a { $most } cartas.
word-no-call = Con estas reglas no se dice «DOS».
word-no-undo = Eso ya se ha deshecho.
word-move-gone = Esa jugada ya no está en la partida.

trouble-no-row = No se ve la fila. Pon dos cartas boca arriba, una al lado de la otra, en el centro de la imagen.
trouble-hidden = No se distingue la fila. Aparta lo que la tape o dale más luz.
trouble-damaged = El video está dañado aquí. Se salta un momento.
trouble-moved = La cámara se ha movido y podría confundir a los jugadores. Comprueba de quién es el turno.
trouble-failed = Algo ha fallado al seguir la mesa. Se vuelve a leer.
trouble-source-failed = { $name } ha dejado de funcionar. Revisa el cable o la conexión.
trouble-source-silent = { $name } ha dejado de enviar imágenes. Revisa el cable o la conexión.

watch-row = { COUNT($cards) ->
    [0] Fila: vacía
   *[other] Fila: { JOIN($cards) }
}
watch-play = { JOIN($cards) } sobre { $target }. { $legal ->
    [yes] Vale.
   *[no] No vale.
} { $reason }
watch-round = Ronda { $number }.{ $named ->
    [yes] {" "}Reparte { $dealer }.
   *[no] {""}
}
watch-player = { $name }: { $play }
watch-notice = { $tone ->
    [foul] Falta
    [question] Pregunta
   *[reminder] Recordatorio
}: { $text }
watch-trouble = Problema: { $text }
watch-picture-back = La imagen ha vuelto.
watch-record-over = { $path } ya se usa aquí. Graba en otro archivo.
watch-no-pictures = Una grabación no contiene imágenes, así que no se puede guardar un vídeo de ella.
watch-blank-name = Hay un nombre en blanco. Escríbelos así: --players Ana,Beto
