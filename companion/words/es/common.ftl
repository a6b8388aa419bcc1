# Cartas, listas y palabras que usan muchas páginas.
# Toda carta es masculina (el 7 rojo, el # azul, el comodín DOS), así que «al { $card }» y «del { $card }» valen siempre.

language-name = Español

card = { $colour ->
    [wild] comodín DOS
   *[other] { $rank } { COLOUR($colour) }
}
card-plural = { $colour ->
    [wild] comodines DOS
   *[other] { $rank } { COLOUR($colour, form: "mp") }
}
card-the = { STARTS($thing, like: "carta") ->
    [yes] la { $thing }
   *[no] el { $thing }
}
card-a = { STARTS($thing, like: "carta") ->
    [yes] una { $thing }
   *[no] un { $thing }
}
colour = { $colour ->
    [red] { $form ->
       *[m] rojo
        [f] roja
        [mp] rojos
        [fp] rojas
    }
    [green] { $form ->
        [mp] verdes
        [fp] verdes
       *[m] verde
    }
    [blue] { $form ->
        [mp] azules
        [fp] azules
       *[m] azul
    }
    [yellow] { $form ->
       *[m] amarillo
        [f] amarilla
        [mp] amarillos
        [fp] amarillas
    }
   *[wild] comodín
}
unknown-card = carta desconocida
choose-a-card = Elige una carta

list-commas = { JOIN($items, by: ", ") }
list-and = { STARTS($last, like: "h?[ií](?![aeoáéó])") ->
    [yes] { $rest } e { $last }
   *[no] { $rest } y { $last }
}
list-or = { STARTS($last, like: "h?[oó]|8") ->
    [yes] { $rest } u { $last }
   *[no] { $rest } o { $last }
}
sentences = { JOIN($parts) }

cards = { $count ->
    [one] 1 carta
   *[other] { $count } cartas
}
points = { $count ->
    [one] 1 punto
   *[other] { $count } puntos
}

cancel = Cancelar
close = Cerrar
done = Listo
undo = Deshacer
why = ¿Por qué?
new-game = Nueva partida
no-game-yet = Aún no hay partida
no-game-why = Empieza una partida para llevar los puntos.
tap-failed = No ha funcionado. Los puntos están a salvo; los detalles están en la terminal.
