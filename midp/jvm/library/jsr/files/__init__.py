"""javax.microedition.io.file (JSR 75), on the phone's memory card.

mount       how library classes reach the card
urls        `file:` URLs, and the names of the card's root
streams     the streams that read and write a file
connection  FileConnection
registry    FileSystemRegistry and its listener

Every library module is imported at start-up, so these import `midp.card` only as they run.
"""

PACKAGE = "javax/microedition/io/file"
