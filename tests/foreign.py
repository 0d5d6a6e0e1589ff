"""Small TripleA maps and VASSAL modules, with the quirks of real ones."""

import io
import zipfile
from xml.sax.saxutils import quoteattr

from PIL import Image

POLYGONS = (
    "Westmark  <  (0,0) (100,0) (100,100) (0,100) >  < (0,150) (20,150) (20,170) (0,170) > \r\n"
    "Остмарк & Co  < (100,0) (200,100) (200,0) (100,100) >\r\n"
    "\r\n"
    "Grey Sea <(200,0) ( 300 , 0 ) (300,200) (200,200)>\r\n"
    "Isle < (240,40) (260,40) (260,60) (240,60) >\r\n"
    "Hermitage < (100,150) (120,150) (120,170) >\r\n"
    "Old Box < (50,180) (60,180) (60,190) >"
)
CENTRES = "Westmark  (30,20)\rIsle  (10,10)\nGrey Sea (220,150)\r\n"
PROPERTIES = """# color.Reds=000000
color.Reds=AA0000
color.Blue\\ League : 0000bb
color.Japanese=FF9900
map.width=320
map.height = 200
"""
GAME = """\ufeff<?xml version="1.0"?>
<!DOCTYPE game SYSTEM "game.dtd">
<game>
  <info name="Two Marks" version="1"/>
  <map>
    <territory name="Westmark"/> <territory name="Остмарк &amp; Co" water="false"/>
    <territory name="Grey Sea" water="true"/> <territory name="Isle"/> <territory name="Hermitage"/>
    <connection t1="Westmark" t2="Остмарк &amp; Co"/> <connection t1="Остмарк &amp; Co" t2="Westmark"/>
    <connection t1="Isle" t2="Grey Sea"/> <connection t1="Westmark" t2="Grey Sea"/>
  </map>
  <playerList><player name="Reds" optional="false"/><player name="Blue League"/></playerList>
  <attatchmentList>
    <attatchment name="territoryAttatchment" attatchTo="Westmark" type="territory">
      <option name="production" value="6"/><option name="capital" value="Reds"/>
    </attatchment>
    <attachment name="territoryAttachment" attachTo="Grey Sea">
      <option name="production" value="3"/>
    </attachment>
    <attachment name="unitAttachment" attachTo="Isle"><option name="production" value="9"/></attachment>
  </attatchmentList>
  <initialize>
    <ownerInitialize>
      <territoryOwner territory="Westmark" owner="Reds"/>
      <territoryOwner territory="Isle" owner="Blue League"/>
    </ownerInitialize>
    <unitInitialize>
      <unitPlacement unitType="infantry" territory="Westmark" quantity="2" owner="Reds"/>
      <unitPlacement unitType="armour" territory="Westmark" quantity="0" owner="Reds"/>
      <unitPlacement unitType="infantry" territory="Westmark" quantity="1" owner="Reds"/>
      <unitPlacement unitType="militia" territory="Hermitage" quantity="4"/>
    </unitInitialize>
  </initialize>
</game>
"""
DUEL = '<game><info name="Duel"/><map><territory name="Isle"/><territory name="Westmark"/></map></game>'


def triplea(under="map/", game=GAME, polygons=POLYGONS):
    files = {
        "polygons.txt": polygons,
        "centers.txt": CENTRES,
        "map.properties": PROPERTIES,
        "games/marks.xml": game,
    }
    return {under + name: text for name, text in files.items()}


def tag(kind, /, *children, **attributes):
    name = f"VASSAL.build.module.map.{kind}"
    written = "".join(f" {key}={quoteattr(str(value))}" for key, value in attributes.items())
    return f"<{name}{written}>{''.join(children)}</{name}>"


def hexes(kind="HexGridNumbering", sideways=False, x0=20, y0=25, **numbering):
    """Columns 40 pixels apart and rows 50."""
    rules = tag(kind, **{"stagger": False} | numbering) if kind else ""
    return tag("HexGrid", rules, dx=40.0, dy=50.0, x0=x0, y0=y0, sideways=str(sideways).lower())


def zone(name, west, top, east, bottom, *children, **attributes):
    path = f"{west},{top};{east},{top};{east},{bottom};{west},{bottom}"
    return tag("Zone", *children, name=name, path=path, **attributes)


def board(*children, name="Main", image="map.png", **attributes):
    return tag("Board", *children, name=name, image=image, **attributes)


def picture(size=(400, 300), kind="PNG", **options):
    file = io.BytesIO()
    Image.linear_gradient("L").resize(size).save(file, kind, **options)
    return file.getvalue()


def vassal(*boards):
    build = tag("GameModule", tag("Map", tag("BoardPicker", *boards), tag("Unheard.Of")), name="Skirmish")
    return {"buildFile.xml": build, "images/map.png": picture()}


def as_folder(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def as_zip(path, files):
    path.write_bytes(zipped(files))
    return path
