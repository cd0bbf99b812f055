"""The class library that jars run against: CLDC 1.1, MIDP 2.0 and some optional packages.

Each Java class is written in Python. `midp/jvm/runtime/declare.py` explains how to write one, and
`midp/jvm/runtime/calls.py` how it calls back into a jar's code. Its costs go in `runtime/costs.py`.
`java/members.py` has shorthand for getters, fields and constant methods.

    java.lang, java.lang.ref                    java/lang/
    java.io                                     java/io/
    java.util                                   java/util/
    javax.microedition.lcdui, and its game      midp/lcdui/
    javax.microedition.media, and its control   midp/media/
    javax.microedition.midlet                   midp/midlet.py
    javax.microedition.rms                      midp/rms.py
    javax.microedition.io                       midp/connector.py, midp/connections.py
    javax.microedition.pki                      midp/pki.py
    javax.microedition.io.file                  jsr/files/
    javax.microedition.m3g                      jsr/m3g/
    javax.microedition.content, and sensor      jsr/content/, jsr/sensor/
    javax.bluetooth, javax.wireless.messaging   jsr/bluetooth.py, jsr/messaging.py
    com.nokia, siemens, samsung and motorola    vendor/, by those names

Importing this package imports every module in it, which declares every class. A new module needs
no registration.
"""

import pkgutil
from importlib import import_module

# A class must be declared after its superclass, and any module may extend Object or an exception.
import_module(f"{__name__}.java.lang.object")
import_module(f"{__name__}.java.lang.throwable")
for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)
