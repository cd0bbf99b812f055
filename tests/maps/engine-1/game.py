"""Watches all that engine revision 2 changed about maps. recorded.log is from revision 1."""

import midp


class Maps(midp.Game):
    def start(self):
        self.grid = midp.load_csv("/level.csv", midp.Image.createImage("/tiles.png"), 2, 2)
        self.map = midp.load_tiled("/level.tmx")

    def watch(self):
        return {
            "size": [self.grid.getColumns(), self.grid.getRows()],
            "left": self.map.layers["ground"].getX(),
            "coin": list(self.map.objects[0]),
        }
