"""An example of a file format: the boxes as seen from the front."""

from xml.etree.ElementTree import Element, SubElement, tostring

from .scene import Scene, numbers


def write(scene: Scene) -> bytes:
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox="-1 -2 2 2", fill="none", stroke="black")
    for (left, _, bottom), (right, _, top) in scene.layout.box:
        SubElement(
            svg, "rect", x=numbers(left), y=numbers(-top), width=numbers(right - left), height=numbers(top - bottom)
        )
    return tostring(svg)
