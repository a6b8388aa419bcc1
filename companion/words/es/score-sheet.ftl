# La hoja de puntos, la partida en curso y las partidas guardadas: qué rechazan y por qué.

sheet-no-players = Una partida empieza con sus jugadores.
sheet-unknown-player = Solo los jugadores pueden ganar o perder una ronda.
sheet-points-range = Una ronda vale de 0 a { $most } puntos.
sheet-round-gone = Esa ronda ya no está en la hoja de puntos.
sheet-round-again = Esa ronda ya está en la hoja de puntos.
sheet-table-size = DOS es para { $fewest } a { $most } jugadores.
sheet-two-seats = Un jugador no puede tener dos asientos.
sheet-dealer-out = Debe repartir alguien que esté jugando.
sheet-name-missing = El asiento { $seat } no tiene nombre. Escribe uno o quita el asiento.
sheet-name-long = El nombre del asiento { $seat } es muy largo. Usa { $most } letras como máximo.
sheet-name-unshowable = El nombre del asiento { $seat } tiene un carácter que no se puede mostrar.
sheet-name-twice = Dos jugadores se llaman { $name }. Añade una inicial para distinguirlos.
sheet-name-of-leaver = { $name } jugó en esta partida y se fue. Elige otro nombre, o añade a { $name } como jugador para que vuelva.

night-needs-game = Primero empieza una partida.
night-game-over = Esta partida ha terminado. Juega la revancha, o sube la meta para seguir.
night-camera-busy = La cámara está leyendo la mano de alguien. Inténtalo en un momento.
night-no-picture = La cámara no da imagen ahora. Usa una foto o toca las cartas.
night-count-closed = Esa ronda ya no se está contando.
night-count-changed = Alguien acaba de cambiar la cuenta. Revísala y guárdala.
night-plays-unsaved = Las últimas jugadas aún no están guardadas. { $cause }

saved-game-gone = Esa partida ya no está entre las guardadas.
saved-game-unreadable = La partida de { $started } no se puede leer y se deja como está. { $cause }
