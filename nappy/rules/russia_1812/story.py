"""The log in words. Saved games hold these events, so none is ever renamed or given a new fact to need."""

from nappy.game.log import Entry, tell
from nappy.rules.russia_1812.planning import orders as planning
from nappy.rules.russia_1812.position import Situation

_ROLL = "with {objectives:count objective}: rolled {dice[0]}, needing {needs}"

SENTENCES = {
    **planning.SENTENCES,
    "phase": "Turn {turn}: {phase}.",
    "due": "Due on the table this turn: {who:list}.",
    "option": "Option changed. {option}: {value}.",
    "map": "The map was corrected.",
    "set-aside": "{piece} has nowhere to stand, and waits in the tray.",
    # Everyone reads these two, so they neither name nor count the pieces: some may be hidden.
    "roster-added": "Pieces were added from a roster.",
    "roster-replaced": "The pieces were replaced from a roster.",
    "added": "{piece} ({side} {kind}) was put down: {spot}.",
    "hidden": "{who:list} hidden from the enemy.",
    "revealed": "{who:list} revealed.",
    "edited": "{piece} was corrected.",
    "removed": "{who:list} removed from the game.",
    "put": "{who:list} put at {spot}.",
    "moved": "{who:list} moved to {spot}, costing {cost:length}.",
    "force-march": "{who:list} will force march.",
    "usual-march": "{who:list} will not force march.",
    "entered": "{who:list} entered at {spot}.",
    "exited": "{who:list} left by the {edge} edge.",
    "ashore": "{piece} went back to the bank.",
    "dropped": "{piece} dropped {depot} at {spot}.",
    "picked-up": "{piece} picked up {depot}.",
    "reloaded": "{piece} drew {load} from the stock.",
    "set-up": "{piece} was set up at {spot}.",
    "taken-down": "{piece} was taken down.",
    "halved": "{piece} lost half its boats, and now spans only minor rivers.",
    "bridge-destroyed": "Destroyed: {bridge}.",
    "bridge-repaired": "Repaired: {bridge}.",
    "all-supplied": "{side} supply was checked: nobody is out.",
    "supply-checked": "{side} supply was checked: {out:count unit} out.",
    "check-passed": "{piece} passed a {cause} check: rolled {dice[0]}, needing {needs}.",
    "check-failed": "{piece} failed a {cause} check: rolled {dice[0]}, needing {needs}.",
    "stood": "{piece} passed a combat check.",
    "broke": "{piece} failed a combat check.",
    "roll-again": "{piece} must roll again.",
    "morale": "{piece} is now {level}.",
    "retreated": "{piece} retreated {distance:length} to {spot}.",
    "lost": "{piece} was destroyed.",
    "load-lost": "With it went {load}.",
    "used-up": "Used up {depot}: rolled {dice:list}, which fed {fed:list}.",
    "ruled-in": "The referee ruled {piece} in supply.",
    "ruled-out": "The referee ruled {piece} out of supply.",
    "ruling-withdrawn": "The referee withdrew the ruling on {piece}.",
    "took": "The {side} took {places:list}.",
    "refused": f"Napoleon called on the Czar {_ROLL}. The war goes on.",
    "insult": f"Napoleon called on the Czar {_ROLL}. Russia is insulted, and will never treat.",
    "armistice": f"Napoleon called on the Czar {_ROLL}. An armistice begins.",
    "parted": "{piece} drew back {distance:length} from {foe}.",
    "war-resumes": f"The talks failed {_ROLL}. The war resumes.",
    "treaty": f"The Czar signed {_ROLL}. The French have won.",
    "tally": "The game ended with the French on {score:count point}.",
}


def sentence(situation: Situation, entry: Entry) -> str:
    return tell(entry, SENTENCES, situation.options.centimetres)
