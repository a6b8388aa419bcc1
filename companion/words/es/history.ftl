# La clasificación, el final de la partida, el historial y el repaso.

standings-rules = { $rules }, a { $target }
standings-won = { COUNT($winners) ->
    [one] ¡{ $winners } gana la partida!
   *[other] ¡{ $winners } comparten la victoria!
}
standings-no-winner = Terminó sin ganador
standings-unfinished = Sin terminar
standings-date = { $day } de { $month } de { $year }, { $time }
standings-month = { $month ->
    [1] enero
    [2] febrero
    [3] marzo
    [4] abril
    [5] mayo
    [6] junio
    [7] julio
    [8] agosto
    [9] septiembre
    [10] octubre
    [11] noviembre
   *[12] diciembre
}
standings-about = { $date } · { $rules } · { $rounds ->
    [one] 1 ronda
   *[other] { $rounds } rondas
}
rematch = Revancha
winner-review = Repasar la partida

history-in-demo = Sal de la demo para ver tus partidas guardadas.
history-find = Buscar por nombre
history-found = { $count ->
    [one] 1 partida
   *[other] { $count } partidas
}
history-older = Ver partidas anteriores
history-being-played = En juego
history-review = Repasar
history-resume = Continuar
history-edit = Editar puntos
history-delete = Borrar
history-put-aside = ¿Apartar la partida actual?
history-put-aside-why = Queda guardada. Puedes continuarla desde el historial.
history-put-aside-yes = Apartarla
history-delete-question = ¿Borrar la partida del { $date }?
history-delete-why = Sus puntos y sus jugadas se perderán para siempre.
history-delete-yes = Borrarla
history-wins = Victorias
history-files = Llévate tus partidas
history-csv = Exportar a hoja de cálculo
history-json = Exportar una copia
history-import = Importar una copia
history-to-be-checked = { $rounds ->
    [one] Hay 1 ronda por revisar.
   *[other] Hay { $rounds } rondas por revisar.
}

column-player = Nombre
column-games = Partidas
column-round = Ronda
column-points = Puntos
column-move = Jugada
column-turn = Turno
column-deed = Qué pasó
column-verdict = Veredicto

review-moves = Jugada a jugada
review-round = Ronda { $round }: { $name } +{ $points }
review-round-open = Ronda { $round }: aún sin puntuar
review-round-unscored = Una ronda que no se puntuó
review-no-moves = De esta ronda solo se guardaron los puntos. Las jugadas se ven con una cámara o se anotan a mano.
review-counted = Las cartas que se contaron
review-previous = ← Anterior
review-next = Siguiente →
review-move-of = Jugada (de { $count })
review-all-moves = Todas las jugadas de esta ronda
review-hand-sizes = Cartas en la mano
review-totals = Totales
review-players = Estadísticas
review-all-games = De todas las partidas
review-figures-note = Solo cuentan las jugadas vistas o anotadas. Los puntos de un montón de varias personas no se cargan a nadie.
review-no-game = No hay ninguna partida abierta. Elige una en el Historial.

figure-rounds-won = Rondas ganadas
figure-matches = Jugadas válidas
figure-pairs = Parejas
figure-wilds = Comodines
figure-draws = Cartas robadas
figure-fouls = Faltas
figure-given-away = Puntos cedidos
