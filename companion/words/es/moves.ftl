# Jugadas, el resumen final y `dos-companion games`.

move-somebody = Alguien
move-turn = Turno { $turn }
move-sentence = { $name } { $deed }.
move-play = jugó { THE($cards) } sobre { THE($target) }
move-draw = robó una carta
move-place = puso { THE($cards) } en la fila
move-missed-call = no dijo «DOS»

move-legal = Válida
move-waiting = Media pareja
move-doubtful = Dudosa
move-illegal = Falta
move-allowed = Permitida
move-taken-back = Retirada
move-foul-taken-back = Falta, retirada

moment-biggest-round = { $name } se llevó la mejor ronda: { $points ->
    [one] 1 punto
   *[other] { $points } puntos
} en la ronda { $round }.
moment-comeback = { $name } perdía por { $points ->
    [one] 1 punto
   *[other] { $points } puntos
} tras la ronda { $round }, y remontó.
moment-run = { $name } ganó { $rounds } rondas seguidas.
moment-narrow = { $name } venció a { $other } por solo { $points ->
    [one] 1 punto
   *[other] { $points } puntos
}.
moment-margin = { $name } terminó { $points ->
    [one] 1 punto
   *[other] { $points } puntos
} por delante de { $other }.
moment-level = Empate entre { $name } y { $other }.
moment-rounds-won = { $rounds ->
    [one] A { $name } le bastó una ronda.
   *[other] { $name } ganó { $won } de las { $rounds } rondas.
}
moment-best-turn = { $name } jugó { $cards } cartas en un solo turno de la ronda { $round }.
moment-went-out = { $name } terminó con { THE($cards) }.
moment-pairs = { $name } hizo más parejas que nadie: { $count }.
moment-draws = { $name } robó más cartas que nadie: { $count }.

show-round = Ronda { $round }
show-unscored = Una ronda que no está en el marcador
show-row = Fila: { $cards }
show-play = Turno { $turn }. { $name }: { $cards } sobre { $target }. { $standing }. { $reason }
show-draw = Turno { $turn }. { $name } robó una carta.
show-place = Turno { $turn }. { $name } puso { $cards } en la fila.
show-missed-call = Turno { $turn }. { $name } no dijo «DOS».
show-score = { $name } gana la ronda { $round }: +{ $points }.
show-nothing = En esta partida no se ha jugado nada.

games-line = { $started }  { $rules } a { $target }  { $totals }  ({ $state ->
    [won] victoria de { $winners }
    [ended] sin ganador
   *[open] sin terminar
})  { $id }
games-none = Aún no hay partidas guardadas.
games-no-such-id = Ninguna partida guardada tiene el ID "{ $id }". `dos-companion games list` muestra los ID.
games-short-id = Hay { $count } partidas cuyo ID empieza por "{ $id }". Escribe más caracteres.
games-file-exists = { $file } ya existe. Elige otro nombre o bórralo antes.
