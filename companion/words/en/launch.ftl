launch-starting = Starting DOS Companion...
launch-address = DOS Companion is at { $address }  (Ctrl-C stops it)
launch-phones = Phones join by the QR codes at { $address }/?page=devices
launch-already-running = DOS Companion is running already, at { $address }
launch-port-taken = Port { $port } cannot be used: { $cause }. Choose another, or leave --port out.
launch-needs-runtime = Windows lacks a part that DOS Companion needs. Install the Visual C++ runtime from https://aka.ms/vs/17/release/vc_redist.x64.exe and start again. An N edition of Windows also needs the Media Feature Pack, under Optional features. ({ $cause })
