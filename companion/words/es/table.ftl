# La página Mesa.

headline-legal = ¡Vale!
headline-waiting = Una carta más
headline-doubtful = Por comprobar
headline-illegal = No vale
on-card = sobre
other-way = Aquí jugamos así
other-way-taken = Desde ahora, eso vale en esta mesa.
allow-it = Permitirla
take-back = Retirar
look-again = Volver a mirar la mesa

table-round = Ronda { $round }
table-watching = Solo mirando
table-no-game = Aún no hay partida
table-no-score = No se anotan puntos hasta que empieces una partida.
table-scoring = Se están contando las cartas.
table-turn = Le toca a { $name }
table-your-turn = Te toca
table-cleared = Ya descartada
table-by = { $name }: { $line }
table-dealer = reparte
table-sits-out = descansa
table-has-left = se fue
table-hand-unknown = ? cartas
table-correct = Corregir
table-deals = Reparte { $name }

picture-paused = En pausa
picture-camera-off = La cámara está apagada.
picture-carry-on = Continuar
picture-none = Sin imagen
picture-another = Elegir otra cámara
picture-without = Jugar sin cámara
picture-lost = No se puede seguir la mesa.
picture-ended = El video ha terminado.
picture-discards = descarte

row-title = La fila
row-invitation = ¿Quieres comprobar las jugadas?
row-optional = Indica la fila y anota cada jugada. O lleva solo los puntos.
row-choose = Elegir las cartas de la fila
row-change = Cambiar
row-play = Jugar
row-clear = Descartar
row-refill = Reponer
row-add = Añadir
row-question = ¿Qué cartas hay en la fila?
row-left-to-right = Elígelas de izquierda a derecha.
row-tap-to-remove = Toca una carta aquí para quitarla.
row-remove = Quitar el { $card }
row-not-in-photo = No se ve ninguna fila en esa foto. Tómala desde arriba o elige las cartas.
row-photo-check = Esta es la fila de la foto. ¿Está bien?
row-photo-unread = { $count ->
    [one] No se pudo leer una carta de la fila. Añádela abajo.
   *[other] No se pudieron leer { $count } cartas de la fila. Añádelas abajo.
}

play-title = Jugar sobre { THE($card) }
play-which = Elige una carta o una pareja.
play-maybe-pair = Esa vale. ¿Hay una segunda carta?
play-just-this = Solo esta carta
play-start-again = Empezar de nuevo
play-wrong-row-card = La carta de la fila está mal
clear-question = ¿Qué carta reemplaza { STARTS($card, like: "carta") ->
    [yes] a la
   *[no] al
} { $card }?
refill-question = ¿Qué carta salió del mazo?
place-question = ¿Qué carta pasa de la mano a la fila?

turn-drew = { $name } robó
turn-next = Pasar el turno
turn-i-drew = Robé una carta
turn-mine-ends = Terminar mi turno
turn-not-yours = Le toca a { $name }. ¿Jugar de todos modos?
turn-wait = Espero mi turno
turn-mine = Me toca a mí

more = Más
more-camera = Cámara
more-pause = Pausar
more-game = Esta partida
more-players = Cambiar jugadores o reglas
more-sound = Sonido en este dispositivo
more-chime = Sonar cuando hay falta o no se puede seguir la mesa

correct-card = ¿No es { THE($card) }? Elige la carta correcta.
correct-discards = Este es el descarte
correct-loose = Estas cartas no están en la fila
correct-turn = Le toca
correct-drew = Robó una carta
correct-call = No dijo «DOS»
correct-hand = Cartas en su mano
correct-who = ¿Quién fue?

moves-title = Las últimas jugadas
moves-all = Todas las jugadas
moves-draw = robó
moves-place = a la fila
moves-missed-call = no dijo «DOS»
moves-spoken = Turno { $turn }: { $move }
moves-picture = El montón tal como estaba
moves-tap-a-card = Toca una carta para corregirla
moves-add-card = Añadir una segunda carta
moves-second-card = ¿Cuál fue la segunda carta?
moves-no-card = Esa carta no se jugó
moves-open = Jugadas
moves-strike = Eso no pasó
