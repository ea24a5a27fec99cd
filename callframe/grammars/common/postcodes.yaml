# Each country's postcode, in capitals and with nothing between its parts. The groups are joined by `joint`.
# One of digits alone is taken only for the line's own country, since any other length is more likely a digit that was lost.

postcodes:
  GB: {match: '([A-PR-UWYZ][A-HK-Y]?\d[A-Z\d]?|GIR)(\d[ABD-HJLNP-UW-Z]{2})'}
  CA: {match: '([A-CEGHJ-NPR-TVXY]\d[A-Z])(\d[A-Z]\d)'}
  IE: {match: '([AC-FHKNPRTV-Y]\d\d|D6W)([\dAC-FHKNPRTV-Y]{4})', at_home: true}  # a British one that was misheard can fit it
  NL: {match: '([1-9]\d{3})([A-Z]{2})', at_home: true}
  US: {match: '(\d{5})(\d{4})?', joint: "-"}
  FR: &five {match: '(\d{5})'}
  DE: *five
  ES: *five
  IT: *five
  MX: *five
  AU: &four {match: '(\d{4})'}
  BE: *four
  CH: *four
  LU: *four
  NZ: *four
  ZA: *four
  IN: &six {match: '(\d{6})'}
  SG: *six
