bench-title = Taller
bench-try = Probar los modelos
bench-drop = Suelta aquí fotos o un video, de hasta { $megabytes } MB
bench-reading = Leyendo { $name }
bench-download = Descargar los resultados
bench-moment = Momento
bench-said = El árbitro
bench-no-cards = No se encontraron cartas boca arriba.
bench-card = Carta
bench-confidence = Confianza
bench-sure = Segura
bench-link = Para programadores: el Taller
labels-title = Corregir etiquetas
labels-how = Crea un conjunto de datos a partir de tus fotos con esta orden:
labels-folder = Carpeta del conjunto de datos
labels-failed = No funcionó: { $cause }
labels-count = Imágenes: { $count }. Aún dudosas: { $doubtful }.
labels-picture = Imagen
labels-entry = { $doubtful ->
    [yes] { $name } (dudosa)
   *[no] { $name }
}
labels-card = Carta { $number }
labels-missed = Si una carta no tiene contorno, deja fuera la imagen.
labels-save = Guardar y seguir
labels-leave-out = Dejarla fuera
labels-saved = Se guardaron las etiquetas de { $name }.
labels-left-out = { $name } está ahora en la carpeta { $folder } del conjunto de datos.
labels-no-data = No hay un conjunto de datos en { $folder }. Si contiene fotos, crea uno con: dos-companion label
drawing-back = reverso
drawing-verdict = { JOIN($cards, by: " + ") } sobre { $target }{ $status ->
    [legal] : vale
    [illegal] : no vale
   *[other] {""}
}. { $line }
save-not-a-video = { $path } debe terminar en { OR($suffixes) }.
save-over-source = Guardar en { $path } sobrescribiría lo que se está leyendo. Elige otro lugar.
progress-reading = Leyendo
progress-watching = Mirando
label-folder-taken = { $folder } no está vacía. Elige una carpeta nueva, para no perder ninguna corrección.
label-has-labels = { $folder } ya tiene estas etiquetas. Entrena con ese conjunto tal como está.
label-no-outlines = Para etiquetar hacen falta contornos, y solo los da el detector de este proyecto.
label-done = Imágenes etiquetadas: { $count }. El conjunto de datos es { $folder }
label-doubtful = Dudosas: { $count }. Corrígelas en el Taller del panel, al pie de Ajustes:
