launch-starting = Iniciando DOS Companion...
launch-address = DOS Companion está en { $address }  (Ctrl-C lo detiene)
launch-phones = Los teléfonos se unen con los códigos QR de { $address }/?page=devices
launch-already-running = DOS Companion ya está en marcha, en { $address }
launch-port-taken = No se puede usar el puerto { $port }: { $cause }. Elige otro u omite --port.
launch-needs-runtime = A Windows le falta un componente que DOS Companion necesita. Instala Visual C++ desde https://aka.ms/vs/17/release/vc_redist.x64.exe y vuelve a iniciar el programa. Una edición N de Windows necesita además el Media Feature Pack, en Características opcionales. ({ $cause })
