# La primera pantalla.

home-title = ¡A jugar al DOS!
home-lead = Juega como siempre. El asistente revisa cada jugada, lleva los puntos y da pistas.
home-waiting = Tu partida te espera
home-so-far = Ronda { $round }. { $rules }.
home-resume = Continuar
home-way-learn = Aprende en cinco minutos
home-about-learn = ¿Nunca has jugado? Aprende tocando cartas.
home-way-phone = Usar un teléfono como cámara
home-about-phone = Escanea un código y apóyalo sobre la mesa.
home-way-no-camera = Jugar sin cámara
home-about-no-camera = Un gran marcador, y pistas cuando quieras.
