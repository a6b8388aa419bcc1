## The file of saved games

storage-not-opened = No se pueden abrir las partidas guardadas en { $file }: { $cause }.
storage-not-read = No se pueden leer las partidas guardadas en { $file }: { $cause }.
storage-not-saved = No se pudo guardar ({ $cause }). Revisa que haya espacio en el disco y que se pueda escribir en { $file }, e inténtalo otra vez. Lo guardado antes está a salvo.
storage-newer = Las partidas guardadas en { $file } son de un DOS Companion más reciente y no se han tocado. Actualiza el programa para abrirlas.
storage-damaged = Las partidas guardadas en { $file } están dañadas, y el archivo no se ha tocado. Recupéralo de una copia de seguridad, o muévelo a otro lugar para empezar de nuevo.
storage-read-only = { $file } o su carpeta es de solo lectura. Permite escribir en ambos y vuelve a iniciar el programa.
storage-using-spare = { $trouble } Mientras tanto, las partidas se guardan al lado, en { $spare }.
storage-in-memory = { $trouble } No se está guardando nada: exporta tus partidas en Historial antes de salir.

## Export and import

export-not-written = No se pudo escribir { $file }: { $cause }. Libera espacio o elige otro lugar, e inténtalo otra vez.
saved-step-damaged = Una línea de su hoja de puntos está dañada ({ $cause }).
export-other-kind = No se ha escrito { $file }: las partidas no se pueden exportar como { $ending }. Usa .csv para una hoja de cálculo o .json para una copia de seguridad.
import-is-csv = { $name } es la exportación CSV para hojas de cálculo, que solo contiene los puntos. Importa la copia de seguridad JSON.
import-too-large = { $name } ocupa más de { $most } MB, el máximo que se puede importar.
import-not-an-export = { $name } no es una exportación JSON de partidas de DOS Companion, o está incompleta.
import-newer = { $name } es de un DOS Companion más reciente. Actualiza el programa para importarlo.
import-no-version = No se puede importar { $name }: su versión falta o es incorrecta. Vuelve a exportar las partidas.
import-bad-game = No se puede importar la partida { $place } de { $name }. { $trouble }
import-damaged-game = No se puede importar la partida { $place } de { $name }: su identificador, sus fechas o su registro faltan o están dañados.
import-done = Partidas añadidas: { $added }. Actualizadas: { $continued }. Ya estaban: { $known }.
import-both-ways = { $counts } { $count ->
        [one] Una partida siguió de forma distinta en dos lugares, y se guardan las dos versiones.
       *[other] { $count } partidas siguieron de forma distinta en dos lugares, y se guardan las dos versiones de cada una.
    }
