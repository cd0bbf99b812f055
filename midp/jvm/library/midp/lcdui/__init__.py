"""javax.microedition.lcdui and javax.microedition.lcdui.game.

Drawing and layers wrap the classes that Python games use (`midp.lcdui` and `midp.game`): the Java
object holds one of those as its `peer`. Events, commands and screens exist only for jars.

    Module          Java classes
    display         Display, Displayable, Ticker; also the event thread
    commands        Command, CommandListener; also the soft keys and their menu
    canvas          Canvas; also the double buffer that it paints into
    graphics        Graphics, Image, Font
    game            GameCanvas, Layer, Sprite, TiledLayer, LayerManager
    screen          Screen, with the focus and scrolling of all its subclasses
    item            Item, ItemCommandListener, ItemStateListener
    form            Form, StringItem, ImageItem, Spacer
    alert           Alert, AlertType
    choice_group    Choice, ChoiceGroup, List
    text_field      TextField, TextBox
    gauge           Gauge
    date_field      DateField
    custom_item     CustomItem

Three modules hold no Java class. `theme` has the fonts, colours and sizes of the phone's own user
interface, `layout` arranges items in rows, and `common` has small functions that the rest share.
"""
