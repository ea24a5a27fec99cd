# Words that speech models may lack, and common words that sound the same.
sounds_like:
  gastropub: gas trow pub
  postcode: post code
  tiffin: tiff in
