"""The file that tells a course site what a SCORM 1.2 package holds."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

_NAMESPACES = {
    "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
    "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
}
_LONGEST_TITLE = 200  # in the schema


def manifest(title: str, page: str, files: Iterable[str]) -> bytes:
    """Return imsmanifest.xml for one activity that opens `page`.

    The identifiers never change, because Moodle keeps students' progress under them when a package is replaced.
    """
    root = Element("manifest", _NAMESPACES, identifier="kmeans-lab", version="1")
    metadata = SubElement(root, "metadata")
    SubElement(metadata, "schema").text = "ADL SCORM"
    SubElement(metadata, "schemaversion").text = "1.2"
    course = SubElement(SubElement(root, "organizations", default="course"), "organization", identifier="course")
    SubElement(course, "title").text = title[:_LONGEST_TITLE]
    item = SubElement(course, "item", identifier="lessons", identifierref="lab")
    SubElement(item, "title").text = title[:_LONGEST_TITLE]
    kind = {"type": "webcontent", "adlcp:scormtype": "sco"}
    resource = SubElement(SubElement(root, "resources"), "resource", kind, identifier="lab", href=page)
    for name in files:
        SubElement(resource, "file", href=name)
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))
